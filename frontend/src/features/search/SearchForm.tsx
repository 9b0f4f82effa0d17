import { Button, Group, SegmentedControl, SimpleGrid, Stack, Textarea } from "@mantine/core";
import { useSessionStorage } from "@mantine/hooks";

import { useModels, useOrganisms } from "../../api/catalog";
import { api, body } from "../../api/client";
import { multipart } from "../../api/forms";
import { Folded } from "../../ui/Folded";
import { Form } from "../../ui/Form";
import { Problem } from "../../ui/Loaded";
import { PickFile } from "../../ui/PickFile";
import { ListOptions, OrganismChoice, USUAL_CHOICES } from "../library/ListOptions";
import { postSearch, useStartSearch } from "./queries";
import { Scope, type SearchScope } from "./Scope";
import { useAvailableScope } from "./useAvailableScope";

const BLANK = { mode: "list", genes: "", up: "", down: "" };

/** Too long for the address, but kept so that Back returns to the form as it was. */
const useKept = <T,>(key: string, defaultValue: T) =>
  useSessionStorage({ key, defaultValue, getInitialValueInEffect: false });

export function SearchForm() {
  const [typed, setTyped] = useKept("query", BLANK);
  const [kept, setChoices] = useKept("query choices", USUAL_CHOICES);
  const [wanted, setScope] = useKept<SearchScope>("query scope", { libraries: [], leave_out: [] });
  const isInstalled = useOrganisms().some(({ id }) => String(id) === kept.organism);
  const choices = { ...kept, organism: isInstalled ? kept.organism : "" };
  const scope = useAvailableScope(wanted);
  const example = useModels().find(({ compendium }) => compendium?.example)?.compendium;
  const start = useStartSearch((source: File | "typed" | "example") => {
    if (source instanceof File) {
      return body(
        api.POST("/api/v1/search/file/", multipart({ file: source, ...choices, ...scope })),
      );
    }
    if (source === "example") return postSearch({ example: example?.id, ...scope });
    const { mode, genes, up, down } = typed;
    const lists = mode === "list" ? { genes } : { up, down };
    return postSearch({
      ...lists,
      ...scope,
      ...choices,
      organism: Number(choices.organism) || null,
    });
  });
  const isUsual = !(
    scope.libraries.length ||
    scope.leave_out.length ||
    choices.is_ranked ||
    choices.value_column ||
    choices.p_column
  );
  const box = (name: "genes" | "up" | "down", label: string, placeholder: string) => (
    <Textarea
      label={label}
      placeholder={placeholder}
      rows={7}
      spellCheck={false}
      value={typed[name]}
      onChange={(event) => setTyped({ ...typed, [name]: event.target.value })}
    />
  );

  return (
    <Form className="panel" onSubmit={() => start.mutate("typed")}>
      <Stack gap="sm">
        <SegmentedControl
          w="fit-content"
          aria-label="Kind of list"
          data={[
            { value: "list", label: "One list or table" },
            { value: "sides", label: "Up and down" },
          ]}
          value={typed.mode}
          onChange={(mode) => setTyped({ ...typed, mode })}
        />
        {typed.mode === "list" ? (
          box(
            "genes",
            "Genes",
            "Paste symbols or ids. With a fold change beside each, or a whole result table, the search is sharper.",
          )
        ) : (
          <SimpleGrid cols={2}>
            {box("up", "Up", "Genes that rose")}
            {box("down", "Down", "Genes that fell")}
          </SimpleGrid>
        )}
        <Group align="flex-end" gap="xs">
          <OrganismChoice choices={choices} onChange={setChoices} />
          <Button type="submit" loading={start.isPending}>
            Search
          </Button>
          <PickFile size="sm" disabled={start.isPending} onPick={([file]) => start.mutate(file)}>
            Upload a result table
          </PickFile>
          {example && (
            <Button
              variant="subtle"
              disabled={start.isPending}
              onClick={() => start.mutate("example")}
            >
              Try an example
            </Button>
          )}
        </Group>
        <Problem error={start.error} />
        <Folded title={isUsual ? "Options" : "Options (changed)"}>
          <Scope scope={scope} onChange={setScope} />
          <ListOptions choices={choices} onChange={setChoices} />
        </Folded>
      </Stack>
    </Form>
  );
}
