import struct
import tracemalloc
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from sigatlas import InputError
from sigatlas.core.expression.normalising.quantiles import quantile_normalise
from sigatlas.core.expression.normalising.rma import rma
from sigatlas.core.io.affymetrix import is_cdf, is_cel, read_cdf, read_cel
from tests.support.affymetrix import (
    CDF_FORMATS,
    CEL_FORMATS,
    cdf_bytes,
    cel_bytes,
    toy_intensities,
    toy_layout,
)

# Not square, so that swapping rows and columns shows.
SCAN = np.arange(12).reshape(3, 4) * 10.5
PROBE_SETS = {"a_at": [7, 0, 9], "b_at": [11, 2]}
CELS = {format: cel_bytes(SCAN, format) for format in CEL_FORMATS}
CDFS = {
    format: cdf_bytes(PROBE_SETS, SCAN.shape, format, mismatches={"a_at": [3, 4, 5]})
    for format in CDF_FORMATS
}
every_format = pytest.mark.parametrize(
    ("read", "content"),
    [pytest.param(read_cel, content, id=f"cel-{format}") for format, content in CELS.items()]
    + [pytest.param(read_cdf, content, id=f"cdf-{format}") for format, content in CDFS.items()],
)

LEVELS = np.random.default_rng(1).normal(8, 2, 600)
LAYOUT = read_cdf(cdf_bytes(*toy_layout(f"g{row}" for row in range(len(LEVELS)))), "toy.cdf")
TEST_FILES = "upstream/bioc/AffymetrixDataTestFiles/inst"


def scanned(seed, levels=LEVELS, scale=1):
    return read_cel(cel_bytes(scale * toy_intensities(levels, seed=seed)), f"{seed}.CEL")


def read_file(read, path):
    return read(path.read_bytes(), path.name)


@pytest.mark.parametrize("format", CEL_FORMATS)
def test_each_cel_format_is_read(format):
    cel = read_cel(CELS[format], "x.CEL")
    assert (cel.name, cel.chip_type, cel.rows, cel.columns) == ("x.CEL", "Toy", 3, 4)
    assert_array_equal(cel.intensities, SCAN.ravel())


@pytest.mark.parametrize("format", CDF_FORMATS)
def test_each_cdf_format_gives_only_perfect_matches(format):
    layout = read_cdf(CDFS[format], "x.cdf")
    assert (layout.rows, layout.columns, layout.probe_sets) == (3, 4, ("a_at", "b_at"))
    assert (layout.sizes.tolist(), layout.cells.tolist()) == ([3, 2], [7, 0, 9, 11, 2])


@every_format
def test_the_first_bytes_tell_the_kind_of_file(read, content):
    assert (is_cel(content[:64]), is_cdf(content[:64])) == (read is read_cel, read is read_cdf)


@pytest.mark.parametrize("content", [b"", b"gene\ta\n", b"C\0", b";\x01" + bytes(62)])
@pytest.mark.parametrize("read", [read_cel, read_cdf])
def test_other_files_are_refused(read, content):
    with pytest.raises(InputError, match="notes is not an Affymetrix"):
        read(content, "notes")


@every_format
def test_a_file_cut_anywhere_is_refused_unless_nothing_of_use_is_lost(read, content):
    whole = vars(read(content, "cut"))
    messages = []
    for length in range(len(content)):
        try:
            np.testing.assert_equal(vars(read(content[:length], "cut")), whole)
        except InputError as error:
            messages.append(str(error))
    assert all(message.startswith("cut is") for message in messages)
    if not content.startswith(b"["):
        assert len(messages) == len(content)


NASTY = [
    b"\xff\xff\xff\x7f",
    b"\xff" * 4,
    bytes(4),
    b"\x7f\xa0\xa0\x7f",
    b"\n",
    b"\t",
    b"-",
    b"e99",
]
EDITS = st.tuples(st.floats(0, 1), st.binary(min_size=1, max_size=4) | st.sampled_from(NASTY))


@every_format
@given(edits=st.lists(EDITS, min_size=1, max_size=3), kept=st.just(1) | st.floats(0, 1))
def test_a_corrupted_file_is_refused_or_read_consistently(read, content, edits, kept):
    damaged = bytearray(content)
    for share, patch in edits:
        start = int(share * len(content))
        damaged[start : start + len(patch)] = patch
    try:
        result = read(bytes(damaged[: int(kept * len(damaged))]), "broken")
    except InputError as error:
        result = error
    if isinstance(result, InputError):
        assert "broken" in str(result)
    elif read is read_cel:
        assert np.isfinite(result.intensities).sum() == result.rows * result.columns
    else:
        assert result.sizes.sum() == len(result.cells)
        assert 0 <= result.cells.min() <= result.cells.max() < result.rows * result.columns


def enlarged(content, byte_order, number):
    return content.replace(struct.pack(f"{byte_order}I", number), b"\x7f\x7f\x7f\x7f")


@pytest.mark.parametrize(
    ("read", "content"),
    [
        (read_cel, CELS["text"].replace(b"Rows=3", b"Rows=60000")),
        (read_cel, CELS["text"].replace(b"Cols=4", b"Cols=" + b"9" * 400)),
        (read_cel, enlarged(CELS["binary"], "<", SCAN.size)),
        (read_cel, enlarged(CELS["calvin"], ">", SCAN.size)),
        (read_cdf, CDFS["text"].replace(b"NumCells=2", b"NumCells=2000000000")),
        (read_cdf, enlarged(CDFS["binary"], "<", len(PROBE_SETS))),
    ],
    ids=["rows", "columns", "binary cells", "calvin cells", "probes", "units"],
)
def test_absurd_sizes_are_refused_without_taking_memory(read, content):
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="huge is damaged"):
            read(content, "huge")
        assert tracemalloc.get_traced_memory()[1] < 1e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CDFS["text"].replace(b"UnitType=3", b"UnitType=2"), "no probe sets that measure"),
        (CDFS["text"].replace(b"b_at", b"a_at"), "more than once: a_at"),
        (cdf_bytes({"a_at": [12]}, SCAN.shape), "damaged"),
        (CDFS["binary"].replace(b"\x01", b"\x04", 1), "of version 4"),
    ],
    ids=["genotyping", "repeated", "outside", "version"],
)
def test_layouts_that_cannot_be_used_say_why(content, message):
    with pytest.raises(InputError, match=message):
        read_cdf(content, "x.cdf")


@pytest.mark.parametrize("scan", ["Test3-1-121502.CEL", "Test3-2-121502.CEL"])
def test_real_text_and_calvin_files_of_one_scan_agree(reference_data, scan):
    folder = reference_data / TEST_FILES / "rawData/FusionSDK_Test3/Test3"
    text, calvin = (read_file(read_cel, folder / kind / scan) for kind in ("3.ASCII", "2.Calvin"))
    assert {(cel.chip_type, cel.rows, cel.columns) for cel in (text, calvin)} == {
        ("Test3", 126, 126)
    }
    assert_array_equal(text.intensities.astype(np.float32), calvin.intensities)


def test_a_file_from_command_console_is_read(reference_data):
    path = reference_data / "upstream/greenelab/ADAGEpath/inst/extdata/anr/WT1_(Pae_G1a).CEL"
    cel = read_file(read_cel, path)
    assert (cel.chip_type, cel.rows, cel.columns) == ("Pae_G1a", 403, 403)
    assert 0 < cel.intensities.min() < cel.intensities.max() < 2**16


@pytest.mark.parametrize("encoding", ["1.XDA", "3.ASCII"])
def test_rma_equals_that_of_affy(reference_data, encoding):
    expected = pd.read_csv(reference_data / "expected/test3-rma.tsv", sep="\t", index_col=0)
    scans = reference_data / "upstream/MitsuhaMiyamizu/xps/inst/raw"
    layouts = reference_data / TEST_FILES / "annotationData/chipTypes/Test3"
    found = rma(
        [read_file(read_cel, scans / name) for name in expected.columns],
        read_file(read_cdf, layouts / encoding / "Test3.CDF"),
    )
    assert sorted(found.index) == sorted(expected.index)
    assert_allclose(found.loc[expected.index, expected.columns], expected, rtol=0, atol=0.01)


def brighter_minus_plain(levels):
    plain = [scanned(seed) for seed in range(4)]
    brighter = [scanned(seed, levels, scale=3) for seed in range(4, 8)]
    values = rma(plain + brighter, LAYOUT).to_numpy()
    return values[:, 4:].mean(axis=1) - values[:, :4].mean(axis=1)


def test_brighter_scans_of_the_same_sample_show_no_change():
    change = brighter_minus_plain(LEVELS)
    for alike in np.array_split(np.argsort(LEVELS), 3):
        assert abs(change[alike].mean()) < 0.02
    assert np.abs(change).max() < 0.5


def test_a_planted_change_is_recovered():
    planted = np.zeros(len(LEVELS))
    planted[np.flatnonzero(LEVELS > 10)[:10]] = [1, -1] * 5
    change = brighter_minus_plain(LEVELS + planted)
    assert_allclose(change[planted != 0], planted[planted != 0], atol=0.25)
    assert np.abs(change[planted == 0]).max() < 0.5


def test_a_target_sets_the_scale_even_for_one_array():
    target = np.geomspace(4, 4096, 100)
    low, high = (rma([scanned(0)], LAYOUT, target=scale * target) for scale in (1, 8))
    assert_allclose(high - low, 3)
    assert low.median().item() == pytest.approx(7, abs=0.2)


def test_progress_rises_through_the_stages():
    shares = []
    rma([scanned(0), scanned(1)], LAYOUT, progress=lambda share, stage: shares.append(share))
    assert shares == sorted(set(shares))
    assert 0 == shares[0] < shares[-1] < 1


def test_arrays_that_cannot_be_used_say_why():
    good, other = scanned(0), scanned(1)
    for arrays, message in [
        ([], "at least one CEL file"),
        ([good, good], "more than once: 0.CEL"),
        ([good, replace(other, chip_type="Big")], "chip types: 0.CEL is Toy, 1.CEL is Big"),
        ([read_cel(CELS["text"], "x")], "x has 3 by 4 cells.*toy.cdf with 600 by 8"),
        ([replace(good, intensities=np.full(4800, 46.1))], "background of 0.CEL"),
    ]:
        with pytest.raises(InputError, match=message):
            rma(arrays, LAYOUT)
    with pytest.raises(InputError, match="positive intensities"):
        rma([good], LAYOUT, target=np.array([0.0, 1.0]))


def test_quantile_normalisation_shares_ties_and_keeps_gaps():
    values = np.array([[5, 1], [5, np.nan], [9, 3], [1, 2]])
    found = quantile_normalise(values, np.array([10.0, 20, 40, 80]))
    assert_allclose(found, [[30, 10], [30, np.nan], [80, 80], [10, 30]])
