"""CEL files with their chip's layout."""

from dataclasses import dataclass
from typing import Self

import pandas as pd

from sigatlas.core.arrays import Floats
from sigatlas.core.errors import InputError, require_unique
from sigatlas.core.expression.normalising.rma import rma
from sigatlas.core.expression.reading.matrix import Matrix
from sigatlas.core.expression.reading.sample_names import from_paths
from sigatlas.core.io import limits
from sigatlas.core.io.affymetrix import Cel, ChipLayout, is_cdf, read_cdf, read_cel
from sigatlas.core.io.files import InputFile
from sigatlas.core.progress import Progress


@dataclass(frozen=True)
class RawArrays:
    arrays: list[Cel]
    layout: ChipLayout

    @classmethod
    def read(cls, files: list[InputFile], progress: Progress) -> Self:
        layouts = [file for file in files if is_cdf(file.content)]
        scans = [file for file in files if not is_cdf(file.content)]
        limits.require_at_most(len(scans), limits.MAX_SAMPLES, "samples", "The upload")
        if not scans:
            raise InputError(
                f"{layouts[0].name} is a chip's layout. Add the CEL files of your arrays."
            )
        if len(layouts) != 1:
            chip = read_cel(scans[0].content, scans[0].name).chip_type or "their chip"
            raise InputError(
                f"CEL files need one CDF file, the layout of {chip}, and there are {len(layouts)}. "
                "GEO has it on the platform's page."
            )
        require_unique(from_paths([file.name for file in scans]), "sample names")
        arrays: list[Cel] = []
        for file in scans:
            progress(len(arrays) / len(scans), f"Reading {file.name}")
            arrays.append(read_cel(file.content, file.name))
        return cls(arrays, read_cdf(layouts[0].content, layouts[0].name))

    def fits(self, probe_target: Floats | None) -> bool:
        """Whether a compendium's probe target is for this chip."""
        return probe_target is not None and len(probe_target) == len(self.layout.cells)

    def summarised(self, probe_target: Floats | None, progress: Progress) -> Matrix:
        target = probe_target if self.fits(probe_target) else None
        table = rma(self.arrays, self.layout, target=target, progress=progress)
        sources = table.columns.tolist()
        samples = from_paths(sources)
        return Matrix(
            table.index.tolist(), samples, sources, table.to_numpy(), pd.DataFrame(index=samples)
        )
