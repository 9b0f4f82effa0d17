import { Tabs } from "@mantine/core";
import { type ReactNode, useEffect, useRef } from "react";
import { useLocation } from "react-router";

import { Panel } from "./Page";
import { useUrlState } from "./useUrlState";

export const TABS_ID = "tabs";

/** Tabs by title. The open one is kept in the URL, and only it is rendered. */
export function UrlTabs({ tabs }: { tabs: Record<string, ReactNode> }) {
  const { params, update } = useUrlState();
  const titles = Object.keys(tabs);
  // Tabs go by place, as a value becomes part of an id, which may hold no spaces.
  const open = Math.max(0, titles.indexOf(params.get("tab") ?? ""));
  // A link to the tabs takes the view and the keyboard along, even if they load after it.
  const { hash, key } = useLocation();
  const openTab = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (hash !== `#${TABS_ID}`) return;
    openTab.current?.scrollIntoView();
    openTab.current?.focus({ preventScroll: true });
  }, [hash, key]);
  return (
    <Panel id={TABS_ID} style={{ paddingTop: 8 }}>
      <Tabs
        value={String(open)}
        onChange={(place) => update({ tab: titles[Number(place)] })}
        keepMounted={false}
      >
        <Tabs.List mb="md">
          {titles.map((title, place) => (
            <Tabs.Tab
              key={title}
              value={String(place)}
              fw={550}
              ref={place === open ? openTab : undefined}
            >
              {title}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {titles.map((title, place) => (
          <Tabs.Panel key={title} value={String(place)}>
            {tabs[title]}
          </Tabs.Panel>
        ))}
      </Tabs>
    </Panel>
  );
}
