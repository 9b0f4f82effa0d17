import "@fontsource-variable/inter";
import "@mantine/core/styles.css";
import "./app/styles.css";

import { MantineProvider } from "@mantine/core";
import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { RouterProvider } from "react-router";

import { actOnce } from "./api/actOnce";
import { router } from "./app/router";
import { cssVariables, theme } from "./app/theme";
import { SignInAgain } from "./features/account/SignInAgain";

const queries = new QueryClient({
  defaultOptions: {
    // The server is usually on this machine, so being offline is no reason to wait.
    queries: { staleTime: Infinity, retry: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});
actOnce(queries);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <MantineProvider theme={theme} cssVariablesResolver={cssVariables} defaultColorScheme="auto">
      <QueryClientProvider client={queries}>
        <RouterProvider router={router} useTransitions={false} />
        <SignInAgain />
      </QueryClientProvider>
    </MantineProvider>
  </StrictMode>,
);
