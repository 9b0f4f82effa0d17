import { Table } from "@mantine/core";
import type { ReactNode } from "react";

/** Names beside their values. Those with no value are left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }) {
  return (
    <Table withRowBorders={false} verticalSpacing={3} horizontalSpacing={0}>
      <Table.Tbody>
        {Object.entries(facts).map(
          ([name, value]) =>
            Boolean(value) && (
              <Table.Tr key={name} style={{ verticalAlign: "top" }}>
                <Table.Th scope="row" c="dimmed" fw={400} w={130} pr="sm">
                  {name}
                </Table.Th>
                <Table.Td style={{ overflowWrap: "anywhere" }}>{value}</Table.Td>
              </Table.Tr>
            ),
        )}
      </Table.Tbody>
    </Table>
  );
}
