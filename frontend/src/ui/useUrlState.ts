import { useSearchParams } from "react-router";

import { type UrlValue, withParams } from "../app/links";

export const parseIds = (text: string | null) => [
  ...new Set((text?.match(/\d+/g) ?? []).map(Number)),
];

/** The address bar, which is ahead of what was rendered when two changes come quickly. */
export const currentParams = () => new URLSearchParams(window.location.search);

/** Page state kept in the query string, so that links and Back work. */
export function useUrlState() {
  const [params, setParams] = useSearchParams();
  return {
    params,
    ids: (key: string) => parseIds(params.get(key)),
    /** Small adjustments replace the history entry; pass `isStep` for what Back should undo. */
    update: (changes: Record<string, UrlValue>, { isStep = false } = {}) =>
      setParams(withParams(currentParams(), changes), {
        replace: !isStep,
        preventScrollReset: true,
      }),
  };
}

export const toggled = <T>(items: T[], item: T) =>
  items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
