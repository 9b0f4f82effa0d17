import { useLibraries } from "../library/queries";
import type { SearchScope } from "./Scope";

/** Without the libraries that have gone since it was chosen, which the form cannot show. */
export function useAvailableScope(scope: SearchScope): SearchScope {
  const available = useLibraries().data?.map(({ id }) => id);
  return { ...scope, libraries: scope.libraries.filter((id) => available?.includes(id) ?? true) };
}
