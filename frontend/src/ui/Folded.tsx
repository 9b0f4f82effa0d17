import { Button, Stack } from "@mantine/core";
import { ChevronDown, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

interface Props {
  title: string;
  startsOpen?: boolean;
  children: ReactNode;
}

/** Detail that most people can do without. */
export function Folded({ title, startsOpen = false, children }: Props) {
  const [isOpen, setOpen] = useState(startsOpen);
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
