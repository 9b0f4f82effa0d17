import { Button, Group, Menu } from "@mantine/core";
import { useMediaQuery } from "@mantine/hooks";
import { Menu as Bars, ChevronDown } from "lucide-react";
import { Link, NavLink } from "react-router";

import { useModelToCarry } from "../api/catalog";
import { url } from "./links";

const METHODS = {
  "My data": "/data",
  Analyze: "/analyze",
  Search: "/search",
  "Multi-omics": "/multi-omics",
  Signatures: "/signatures",
  Network: "/network",
};
const RESOURCES = {
  Libraries: "/libraries",
  Models: "/models",
  "Data packs": "/packs",
  Download: "/download",
  Jobs: "/jobs",
};

export function Navigation() {
  const model = useModelToCarry();
  const isWide = useMediaQuery("(min-width: 62em)");
  const items = (pages: Record<string, string>) =>
    Object.entries(pages).map(([name, path]) => (
      <Menu.Item key={name} component={Link} to={url(path, { model })}>
        {name}
      </Menu.Item>
    ));
  return (
    <Group component="nav" gap={2} aria-label="Pages" wrap="nowrap">
      {Object.entries(METHODS).map(([name, path]) => (
        <NavLink key={name} to={url(path, { model })} className="nav-link mantine-visible-from-md">
          {name}
        </NavLink>
      ))}
      <Menu shadow="md" position="bottom-start" width={180} withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <Button variant="subtle" color="gray" c="dimmed" size="compact-md" fz="sm">
            <Group gap={4} visibleFrom="md">
              More <ChevronDown size={14} />
            </Group>
            <Group gap={6} hiddenFrom="md" wrap="nowrap">
              <Bars size={16} /> Menu
            </Group>
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {!isWide && items(METHODS)}
          {!isWide && <Menu.Divider />}
          {items(RESOURCES)}
          <Menu.Item component="a" href="/api/docs/">
            API
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </Group>
  );
}
