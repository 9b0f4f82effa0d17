import { api, body } from "../../api/client";
import { Manage } from "../../ui/Manage";
import type { Analysis } from "./queries";

export function ManageAnalysis(props: { analysis: Analysis; onRemoved?: () => void }) {
  const { id, name } = props.analysis;
  const params = { path: { id } };
  return (
    <Manage
      name={name}
      consequence="Its results are deleted, and the samples are kept."
      rename={(name) => body(api.PATCH("/api/v1/analysis/{id}/", { params, body: { name } }))}
      remove={() => body(api.DELETE("/api/v1/analysis/{id}/", { params }))}
      onRemoved={props.onRemoved}
    />
  );
}
