import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["src/api/schema.d.ts"] },
  js.configs.recommended,
  typescript.configs.strict,
  reactHooks.configs.flat.recommended,
  // This rule is about the React Compiler, which the build does not use.
  { rules: { "react-hooks/incompatible-library": "off" } },
);
