import { Button } from "@mantine/core";
import { Download } from "lucide-react";

interface Props {
  /** The file format. */
  label: string;
  what: string;
  onClick: () => void;
}

export function SaveButton({ label, what, onClick }: Props) {
  return (
    <Button
      variant="subtle"
      color="gray"
      c="dimmed"
      size="compact-xs"
      leftSection={<Download size={12} />}
      aria-label={`Save ${what} as ${label}`}
      onClick={onClick}
    >
      {label}
    </Button>
  );
}
