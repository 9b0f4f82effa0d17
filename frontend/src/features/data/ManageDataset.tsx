import { links } from "../../app/links";
import { Manage } from "../../ui/Manage";
import { type Dataset, requests } from "./queries";

export function ManageDataset(props: { dataset: Dataset; onRemoved?: () => void }) {
  const { id, name } = props.dataset;
  return (
    <Manage
      name={name}
      share={{
        sharing: props.dataset.sharing,
        page: links.dataset(id),
        reveals:
          "They see its samples and can run their own analyses of them, but do not see yours.",
      }}
      deletion={(withAnalyses) => requests.deletion(id, withAnalyses)}
      alsoDelete="Delete my analyses of it too"
      rename={(name) => requests.change(id, { name })}
      remove={(_, withAnalyses) => requests.remove(id, withAnalyses)}
      onRemoved={props.onRemoved}
    />
  );
}
