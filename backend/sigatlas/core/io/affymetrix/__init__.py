"""Raw Affymetrix files: scanned arrays (CEL) and the layouts of their chips (CDF)."""

from sigatlas.core.io.affymetrix.cdf import ChipLayout, is_cdf, read_cdf
from sigatlas.core.io.affymetrix.cel import Cel, is_cel, read_cel

__all__ = ["Cel", "ChipLayout", "is_cdf", "is_cel", "read_cdf", "read_cel"]
