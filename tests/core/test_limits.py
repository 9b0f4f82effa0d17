import gzip
import io
import zipfile

import openpyxl
import pytest

from sigatlas import InputError
from sigatlas.core.io import limits


def table(rows, columns):
    header = "gene\t" + "\t".join(f"s{n}" for n in range(columns)) + "\n"
    return header + ("b0001" + "\t1" * columns + "\n") * rows


@pytest.mark.parametrize(
    ("rows", "columns", "cause"),
    [(2_000_001, 2, "2,000,000 rows"), (3, 100_001, "100,000 columns"), (3, 2001, "2,000 samples")],
)
def test_too_large_a_table(rows, columns, cause, read):
    with pytest.raises(InputError, match=f"more than {cause}"):
        read(table(rows, columns))


def test_unpacking_stops_at_the_limit(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 5 * limits.MB)
    # The stream ends in damage, which a reader that went on past the limit would report.
    with pytest.raises(InputError, match="Unpacked, the upload has more than 5 MB"):
        read(gzip.compress(b"0" * 20 * limits.MB)[:-20])


def test_too_many_bytes(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UPLOAD_BYTES", limits.MB)
    with pytest.raises(InputError, match="more than 1 MB"):
        read(table(200_000, 2))


def test_too_many_files_in_an_archive(read):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for number in range(limits.MAX_FILES + 1):
            archive.writestr(f"{number}.txt", "")
    with pytest.raises(InputError, match="2,500 files"):
        read(content.getvalue())


def test_a_stray_cell_in_the_far_corner_of_a_worksheet(read):
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    workbook.active["A1"] = workbook.active["XFD1000000"] = "x"
    workbook.save(content)
    with pytest.raises(InputError, match="50,000,000 cells"):
        read(content.getvalue())
