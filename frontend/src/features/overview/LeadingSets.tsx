import { Coloured } from "../../ui/Coloured";
import { formatP } from "../../ui/format";
import { Loaded } from "../../ui/Loaded";
import { Note, Section } from "../../ui/Page";
import { isFoundByGsea, useGsea } from "../analysis/queries";
import { type CardProps, Item, More, MOST_ITEMS, useTabLink } from "./parts";

export function LeadingSets({ analysis: { id, directions } }: CardProps) {
  const toTab = useTabLink();
  return (
    <Section title="Gene sets that changed" lead="Those whose genes move together, by GSEA.">
      <Loaded query={useGsea(id)}>
        {(rows) => {
          const leading = rows.filter(isFoundByGsea).slice(0, MOST_ITEMS);
          if (!leading.length) return <Note>None passed the test.</Note>;
          return leading.map(({ name, collection, nes, q }) => (
            <Item
              key={`${collection} ${name}`}
              to={toTab("GSEA", { found: "all", "gsea.filter": name })}
              name={name}
              detail={
                <>
                  <Coloured isUp={nes > 0}>{nes > 0 ? directions.up : directions.down}</Coloured>
                  {` · ${collection} · q ${formatP(q)}`}
                </>
              }
            />
          ));
        }}
      </Loaded>
      <More to={toTab("GSEA")}>See all gene sets</More>
    </Section>
  );
}
