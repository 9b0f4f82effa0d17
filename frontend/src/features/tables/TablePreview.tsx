import { Stack } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";

import { api, body, type Schemas } from "../../api/client";
import { asFile, multipart } from "../../api/forms";
import { Problem, Spinner } from "../../ui/Loaded";
import { Warnings } from "../../ui/Warnings";
import type { ColumnChoices } from "./choices";
import { TableReading } from "./TableReading";

const TYPING_PAUSE_MS = 400;
const OUTCOMES_SHOWN = 6;

interface Props {
  content: string | File;
  purpose: NonNullable<Schemas["TablePreviewRequest"]["purpose"]>;
  /** The other fields that the real request will have, such as its thresholds. */
  fields?: Record<string, string | number | boolean>;
  choices: ColumnChoices;
  onChange: (choices: ColumnChoices) => void;
}

/** A corrected file has the same name, so a query's key needs more than that. */
const identities = new WeakMap<File, number>();
let fileCount = 0;
function identityOf(content: string | File) {
  if (typeof content === "string") return content;
  if (!identities.has(content)) identities.set(content, ++fileCount);
  return identities.get(content);
}

/** How a file or a pasted table will be read, before anything is started. */
export function TablePreview({ content, purpose, fields, choices, onChange }: Props) {
  const [settled] = useDebouncedValue(content, TYPING_PAUSE_MS);
  const isFile = content instanceof File;
  const source = isFile ? content : settled;
  const isWanted = isFile || [content, settled].every(mayBeATable);
  const request = { purpose, ...fields, ...choices };
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ["table preview", identityOf(source), request],
    queryFn: () =>
      body(api.POST("/api/v1/genelist/preview/", multipart({ file: asFile(source), ...request }))),
    enabled: isWanted,
    placeholderData: (last, query) =>
      !isFile || query?.queryKey[1] === identityOf(source) ? last : undefined,
  });
  if (!isWanted) return null;
  if (!data) return error ? <Problem error={error} /> : isFile && <Spinner />;

  const { reading, question, outcomes, problem } = data;
  const more = outcomes.length - OUTCOMES_SHOWN;
  return (
    <Stack gap="xs" aria-busy={isPlaceholderData}>
      <Warnings messages={problem ? [problem] : []} />
      <TableReading
        {...{ reading, question, choices, onChange }}
        outcomes={[
          ...outcomes.slice(0, OUTCOMES_SHOWN),
          ...(more > 0 ? [`And ${more} more.`] : []),
        ]}
        takesAll={purpose === "import"}
      />
    </Stack>
  );
}

const mayBeATable = (text: string | File) => typeof text === "string" && text.trim().includes("\n");
