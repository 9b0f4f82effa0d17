"""Everything that one analysis writes."""

import io
import json
import zipfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from importlib.metadata import version

import jinja2
import pandas as pd

from sigatlas.core.io.export import format_tsv
from sigatlas.core.overview.findings import Findings
from sigatlas.core.overview.sentences import sentences
from sigatlas.core.report import figures
from sigatlas.core.report.methods import methods_paragraph, references_in
from sigatlas.core.report.record import EXPRESSION_FILE, SHEET_FILE, Record
from sigatlas.core.search.library import SHARED
from sigatlas.core.search.running_fisher import PAIRS
from sigatlas.core.stats.design import Design

LIBRARIES = ("numpy", "scipy", "pandas", "numba")

_FIRST_COLUMNS = ["difference", "t", "p", "q", "pareto_front", "non_redundant"]
_MATCH_COLUMNS = ["score", "unusualness", "is_match", "title", "context", "study"]


@dataclass(frozen=True, repr=False)
class Report:
    title: str
    model: str
    findings: Findings
    gsea: pd.DataFrame
    design: Design
    symbols: pd.Series
    record: Record
    warnings: Sequence[str] = ()
    receipt: pd.DataFrame | None = None
    quality: pd.DataFrame | None = None
    """The measures of the compared samples."""
    has_values: bool = True
    """Whether the expression values are among its tables."""

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """By file name."""
        findings, comparison = self.findings, self.findings.comparison
        signatures, matches, found = findings.signatures, findings.matches, findings.specificity
        tables = {
            "activity.tsv": comparison.activity,
            "differential.tsv": signatures[
                [*_FIRST_COLUMNS, *signatures.columns.drop(_FIRST_COLUMNS)]
            ],
            "genes.tsv": comparison.genes.assign(symbol=self.symbols),
            "pathways.tsv": comparison.pathways,
            "gsea.tsv": self.gsea,
            "signature-concepts.tsv": found.concepts.set_index("signature") if found else None,
            "matches.tsv": None
            if matches is None
            else matches[[*_MATCH_COLUMNS, *PAIRS, *SHARED, "universe"]],
            "concepts.tsv": findings.concepts,
            "terms.tsv": findings.terms,
            "receipt.tsv": self.receipt,
            "quality.tsv": self.quality,
            EXPRESSION_FILE: comparison.expression if self.has_values else None,
            SHEET_FILE: self.design.sheet.loc[self.design.samples].rename_axis("sample"),
        }
        return {name: table for name, table in tables.items() if table is not None}

    @cached_property
    def texts(self) -> dict[str, str]:
        """The tables, and the record of the run."""
        record, design = self.record, self.design
        run = {
            "version": record.version,
            "sha256": dict(record.checksums),
            **asdict(record.choices),
            "design": {name: value for name, value in vars(design).items() if name != "sheet"},
            "warnings": self.warnings,
            **record.inputs,
            **record.options,
            "command": record.command(),
        }
        texts = {name: format_tsv(table) for name, table in self.tables.items()}
        return texts | {"run.json": json.dumps(run, indent=2, ensure_ascii=False) + "\n"}

    def zipped(self) -> bytes:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in self.texts.items():
                archive.writestr(name, text)
        return buffer.getvalue()

    def html(self) -> str:
        findings, design, methods = self.findings, self.design, methods_paragraph(self)
        half = figures.MOST_HEATMAP_SAMPLES // 2
        shown = [*design.control[:half], *design.treatment[:half]]
        return _template().render(
            report=self,
            findings=findings,
            sentences=sentences(findings),
            volcano=figures.volcano(findings.signatures, findings.directions.axis),
            heatmap=figures.heatmap(
                findings.comparison.activity.loc[findings.short_list.index, shown]
            ),
            sample_map=None
            if self.quality is None
            else figures.sample_map(self.quality, [*design.treatment]),
            figures=figures,
            methods=methods,
            references=references_in(methods),
            versions={name: version(name) for name in LIBRARIES},
            sheet=format_tsv(self.tables[SHEET_FILE]),
        )


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__.rpartition(".")[0]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = _number
    return environment.get_template("report.html")


def _number(value: float, form: str = "") -> str:
    """Without a `form`, as the pages write a p-value."""
    if pd.isna(value):
        return "–"
    text = format(value, form or ("#.2g" if value >= 0.001 else ".1e"))
    return text.replace("e-0", "e-").replace("-", "−")
