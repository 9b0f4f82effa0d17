import { Code } from "@mantine/core";

/** A message from the server, which puts commands in backticks. */
export function WithCode({ text }: { text: string }) {
  return text.split("`").map((part, at) => (at % 2 ? <Code key={at}>{part}</Code> : part));
}
