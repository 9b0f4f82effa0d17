import { useSuspenseQuery } from "@tanstack/react-query";

import { api, body, type Schemas } from "./client";
import { showAccount } from "./signedIn";

export type Role = Schemas["Account"]["role"];
export type Sharing = Schemas["Sharing"];

const ROLES: Role[] = ["visitor", "member", "curator", "administrator"];

export const useAccount = () =>
  useSuspenseQuery({
    queryKey: ["account"],
    queryFn: () => body(api.GET("/api/v1/account/me/")).then(showAccount),
    // A tab never becomes someone else's unasked.
    staleTime: "static",
    gcTime: Infinity,
  }).data;

export const useHasRole = (role: Role) => ROLES.indexOf(useAccount().role) >= ROLES.indexOf(role);

/** What is the user's own, and what is public if they have the role for it. */
export function useMayChange(sharing: Sharing | null | undefined, ifPublic: Role) {
  const hasRole = useHasRole(ifPublic);
  return sharing ? sharing.is_mine : hasRole;
}
