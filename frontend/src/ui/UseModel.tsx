import { Button } from "@mantine/core";
import { Link } from "react-router";

import { useLastModel } from "../api/catalog";
import { url } from "../app/links";

/** Opens the home page with this model, and keeps it for the next visit. */
export function UseModel({ id, children }: { id: number; children: string }) {
  const [, remember] = useLastModel();
  return (
    <Button
      component={Link}
      to={url("/", { model: id })}
      onClick={() => remember(id)}
      variant="light"
      size="xs"
    >
      {children}
    </Button>
  );
}
