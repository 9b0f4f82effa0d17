import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

export default defineConfig(({ command }) => ({
  base: command === "build" ? "/static/" : "/",
  plugins: [react()],
  build: {
    outDir: "../backend/sigatlas/server/bundle",
    emptyOutDir: true,
    // The content security policy allows no fonts from data: URLs.
    assetsInlineLimit: 0,
    // Vega is one large chunk, loaded only when a chart is drawn.
    chunkSizeWarningLimit: 1000,
  },
  server: { proxy: { "/api": { target: "http://127.0.0.1:8000", changeOrigin: false } } },
  test: { environment: "jsdom" },
}));
