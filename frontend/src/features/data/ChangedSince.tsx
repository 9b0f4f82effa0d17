import { Alert, Anchor } from "@mantine/core";
import { TriangleAlert } from "lucide-react";
import { Link } from "react-router";

import { links } from "../../app/links";
import { useAnalysis } from "../analysis/queries";

/** For someone who came from an analysis, if the dataset is no longer what that compared. */
export function ChangedSince({ analysis }: { analysis: string }) {
  const { data } = useAnalysis(analysis);
  if (!data?.sheet_changed) return null;
  return (
    <Alert color="yellow" icon={<TriangleAlert size={18} />}>
      These are no longer the samples and groups that{" "}
      <Anchor component={Link} to={links.analysis(analysis)} inherit>
        {data.name}
      </Anchor>{" "}
      analysed, because the dataset has been changed since. That analysis stays as it was. A new
      comparison uses what is shown here.
    </Alert>
  );
}
