import { api, body } from "../../api/client";
import { links } from "../../app/links";
import { Manage } from "../../ui/Manage";
import type { Analysis } from "./queries";

export function ManageAnalysis(props: { analysis: Analysis; onRemoved?: () => void }) {
  const { id, name } = props.analysis;
  const params = { path: { id } };
  return (
    <Manage
      name={name}
      share={{
        sharing: props.analysis.sharing,
        page: links.analysis(id),
        reveals:
          "They see its results and the groups that it compared. The dataset, with its values, and the model are shared separately.",
      }}
      deletion={() => body(api.GET("/api/v1/analysis/{id}/deletion/", { params }))}
      rename={(name) => body(api.PATCH("/api/v1/analysis/{id}/", { params, body: { name } }))}
      remove={() => body(api.DELETE("/api/v1/analysis/{id}/", { params }))}
      onRemoved={props.onRemoved}
    />
  );
}
