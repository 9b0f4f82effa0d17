"""Whether a dataset still says what an analysis of it compared."""

from sigatlas.core.errors import InputError
from sigatlas.core.stats.design import Design, column_of
from sigatlas.server.analyses.models import DESIGN_FIELDS, Analysis
from sigatlas.server.datasets.results import ReadingResult


def has_sheet_changed(analysis: Analysis) -> bool:
    """Whether the same request would now compare other values, samples or annotations."""
    reading, asked = analysis.reading, analysis.design
    if not reading or not asked:
        return False
    if reading.dataset.reading_id != reading.pk:
        return True
    then = analysis.core_design
    if not then or reading.dataset.edits == analysis.origin.edits:
        return False
    try:
        now = Design.from_sheet(
            ReadingResult(reading).sheet, **{n: asked[n] for n in DESIGN_FIELDS}
        )
    except InputError:
        return True
    return _compared(now) != _compared(then)


def _compared(design: Design) -> list[object]:
    columns = filter(None, [*design.blocks, *design.covariates, design.interaction, design.time])
    cells = [column_of(design.sheet, name)[design.samples].to_dict() for name in columns]
    return [set(design.control), set(design.treatment), *cells]
