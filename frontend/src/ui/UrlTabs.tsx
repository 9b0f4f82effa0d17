import { Paper, Tabs } from "@mantine/core";
import type { ReactNode } from "react";

import { useUrlState } from "./useUrlState";

/** Tabs by title. The open one is kept in the URL, and only it is rendered. */
export function UrlTabs({ tabs }: { tabs: Record<string, ReactNode> }) {
  const { params, update } = useUrlState();
  const titles = Object.keys(tabs);
  const open = titles.find((title) => title === params.get("tab")) ?? titles[0];
  return (
    <Paper p={{ base: "sm", sm: "lg" }} pt={{ base: 4, sm: "xs" }}>
      <Tabs value={open} onChange={(tab) => update({ tab })} keepMounted={false}>
        <Tabs.List mb="md">
          {titles.map((title) => (
            <Tabs.Tab key={title} value={title} fw={550}>
              {title}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {titles.map((title) => (
          <Tabs.Panel key={title} value={title}>
            {tabs[title]}
          </Tabs.Panel>
        ))}
      </Tabs>
    </Paper>
  );
}
