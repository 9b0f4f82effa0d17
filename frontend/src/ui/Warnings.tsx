import { Alert, Stack, Text } from "@mantine/core";
import { TriangleAlert } from "lucide-react";

const MOST_SHOWN = 6;

export function Warnings({ messages }: { messages: string[] }) {
  if (!messages.length) return null;
  return (
    <Alert color="yellow" icon={<TriangleAlert size={18} />} style={{ overflowWrap: "anywhere" }}>
      <Stack gap={4}>
        {messages.slice(0, MOST_SHOWN).map((message) => (
          <Text key={message} size="sm">
            {message}
          </Text>
        ))}
        {messages.length > MOST_SHOWN && (
          <Text size="sm">And {messages.length - MOST_SHOWN} more.</Text>
        )}
      </Stack>
    </Alert>
  );
}
