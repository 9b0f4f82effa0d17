import { Button, Group, Modal, Stack } from "@mantine/core";
import type { ReactNode } from "react";

import { Form } from "./Form";
import { Problem } from "./Loaded";

interface Props {
  title: string;
  /** What the main button says. */
  verb: string;
  isDangerous?: boolean;
  isDisabled?: boolean;
  size?: "md" | "xl";
  action: { mutate: () => void; isPending: boolean; error: Error | null };
  close: () => void;
  children: ReactNode;
}

export function FormDialog(props: Props) {
  const { title, verb, isDangerous, isDisabled, size, action, close, children } = props;
  return (
    <Modal opened onClose={close} title={title} size={size}>
      <Form onSubmit={() => action.mutate()}>
        <Stack>
          {children}
          <Problem error={action.error} />
          <Group
            justify="flex-end"
            gap="xs"
            pos="sticky"
            bottom={0}
            py="sm"
            my={-12}
            bg="var(--mantine-color-body)"
          >
            <Button variant="default" onClick={close}>
              Cancel
            </Button>
            <Button
              type="submit"
              color={isDangerous ? "red.9" : undefined}
              disabled={isDisabled}
              loading={action.isPending}
            >
              {verb}
            </Button>
          </Group>
        </Stack>
      </Form>
    </Modal>
  );
}
