import { links } from "../../app/links";
import { Coloured } from "../../ui/Coloured";
import { counted } from "../../ui/format";
import { Note, Section } from "../../ui/Page";
import { Term } from "../../ui/Term";
import { type CardProps, Item, MOST_ITEMS } from "./parts";

export function Programs({
  analysis: { directions, has_model, signatures_from_changes },
  overview: { signatures },
}: CardProps) {
  const others = signatures.length - MOST_ITEMS;
  return (
    <Section
      title="Programs that changed"
      lead={
        <>
          <Term of="signature">Signatures</Term>
          {signatures_from_changes && (
            <>
              , <Term of="fromChanges">scored from the fold changes</Term>
            </>
          )}
          {signatures.some(({ breadth }) => breadth !== "unknown") && (
            <>
              , each <Term of="breadth">specific or generic</Term>
            </>
          )}
          .
        </>
      }
    >
      {signatures.slice(0, MOST_ITEMS).map(({ signature, label, difference, ...row }) => (
        <Item
          key={signature}
          to={has_model ? links.signature(signature) : undefined}
          name={label}
          detail={
            <>
              <Coloured isUp={difference > 0}>
                {difference > 0 ? directions.up : directions.down}
              </Coloured>
              {row.breadth !== "unknown" &&
                ` · ${row.breadth}: moves in ${row.moved} of ${counted(row.contrasts, "contrast")}`}
            </>
          }
        />
      ))}
      {others > 0 && <Note>The table below has {others} more.</Note>}
      {!signatures.length && <Note>None passed the tests. The table below has the closest.</Note>}
    </Section>
  );
}
