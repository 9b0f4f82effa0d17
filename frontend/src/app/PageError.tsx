import { Anchor, Text } from "@mantine/core";
import { useRouteError } from "react-router";

import { Problem } from "../ui/Loaded";
import { Page } from "../ui/Page";

const goHome = <Anchor href="/">Go to the home page</Anchor>;

export function PageError() {
  const error = useRouteError();
  return (
    <Page title="This page could not be shown">
      <Problem error={error instanceof Error ? error : new Error(String(error))} />
      <Text>{goHome}</Text>
    </Page>
  );
}

export function NotFound() {
  return (
    <Page title="There is no such page">
      <Text>{goHome}</Text>
    </Page>
  );
}
