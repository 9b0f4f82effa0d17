import type { Schemas } from "../../api/client";
import { Coloured } from "../../ui/Coloured";
import { significanceColumns } from "../../ui/columns";
import { type Column, DataTable } from "../../ui/DataTable";
import { Section } from "../../ui/Page";
import { GLOSSARY } from "../../ui/Term";
import { ChangeBar } from "./ChangeBar";
import type { Analysis } from "./queries";

type Regulator = Schemas["RegulatorResult"];

const PAGE_SIZE = 5;

export function Regulators({ analysis, rows }: { analysis: Analysis; rows: Regulator[] }) {
  const isTested = rows.some(({ q }) => q !== null);
  const limit = Math.max(...rows.map(({ activity }) => Math.abs(activity)));
  const isClear = ({ q }: Regulator) => !isTested || (q ?? 1) <= 0.05;
  const verdict = (row: Regulator) =>
    isClear(row)
      ? `${isTested ? "" : "perhaps "}${row.activity > 0 ? "more" : "less"} active`
      : "no clear change";
  const columns: Column<Regulator>[] = [
    { name: "regulator", header: "Regulator", value: (row) => row.regulator },
    {
      name: "change",
      header: "Change",
      value: verdict,
      cell: (row) => (
        <Coloured isUp={isClear(row) ? row.activity > 0 : null}>{verdict(row)}</Coloured>
      ),
    },
    {
      name: "activity",
      header: "Activity",
      help: GLOSSARY.regulator,
      value: (row) => row.activity,
      cell: (row) => <ChangeBar value={row.activity} limit={limit} digits={2} />,
      numeric: true,
      secondary: true,
    },
    { name: "targets", header: "Targets", value: (row) => row.targets, numeric: true },
    { name: "t", value: (row) => row.t },
    ...(isTested ? significanceColumns : []),
  ];
  return (
    <Section
      title="Regulators"
      lead={`Whose activity rose or fell ${analysis.directions.where}, judged by the genes that each is known to activate or repress.${isTested ? "" : " These are untested, and may be noise."}`}
    >
      <DataTable
        rows={rows}
        columns={columns}
        noun="regulator"
        filename="regulators"
        pageSize={PAGE_SIZE}
      />
    </Section>
  );
}
