import { Button, Stack } from "@mantine/core";
import { ChevronDown, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

/** Detail that most people can do without. */
export function Folded({ title, children }: { title: string; children: ReactNode }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <Stack gap="xs">
      <Button
        variant="subtle"
        color="gray"
        c="dimmed"
        size="compact-sm"
        w="fit-content"
        aria-expanded={isOpen}
        leftSection={isOpen ? <ChevronDown size={14} /> : <ChevronRight size={14} />}
        onClick={() => setOpen(!isOpen)}
      >
        {title}
      </Button>
      {isOpen && children}
    </Stack>
  );
}
