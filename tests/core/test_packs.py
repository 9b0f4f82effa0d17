import shutil
import zipfile

import pandas as pd
import pytest

import sigatlas
from tests.support.packs import write_toy_pack


@pytest.fixture
def folder(tmp_path):
    write_toy_pack(tmp_path / "toy")
    return tmp_path / "toy"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("name", ["copy", "copy.zip"])
def test_a_written_pack_reads_back_the_same(folder, name):
    (folder / "LICENSE.txt").write_text("Free to use.")
    pack = sigatlas.load_pack(folder)
    sigatlas.write_pack(pack, folder.parent / name)
    again = sigatlas.load_pack(folder.parent / name)
    for table in ("genes", "expression", "samples"):
        pd.testing.assert_frame_equal(getattr(again, table), getattr(pack, table))
    pd.testing.assert_frame_equal(again.weights["toy"], pack.weights["toy"])
    assert (again.gene_sets, again.notices) == (pack.gene_sets, {"LICENSE.txt": "Free to use."})
    assert again.samples["Treatment"].iloc[-1] == "=SUM(A1)"
    with pytest.raises(sigatlas.InputError, match="already exists"):
        sigatlas.write_pack(pack, folder.parent / name)


def test_written_tables_hold_no_formula(folder):
    sigatlas.write_pack(sigatlas.load_pack(folder), folder.parent / "copy")
    assert "\t'=SUM(A1)" in (folder.parent / "copy" / "samples.tsv").read_text()


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("pack.toml", "[organism]", "[organism", "not valid TOML.*line 5"),
        ("pack.toml", 'common_name = "Toy"', "", "organism.common_name is missing"),
        ("pack.toml", "taxonomy_id", "taxon", "organism.taxon is not a known key"),
        ("pack.toml", "32630", '"many"', "organism.taxonomy_id is wrong"),
        ("pack.toml", "format = 1", "format = 2", "reads only format 1"),
        ("pack.toml", 'name = "toy"', 'name = "../toy"', "name must be up to 80 lower-case"),
        ("pack.toml", "[compendium]", '[compendium]\nurl = "javascript:x"', "must start with http"),
        ("pack.toml", '"weights.tsv"', '"absent.tsv"', "no file named absent.tsv"),
        ("pack.toml", '"weights.tsv"', '"../toy/weights.tsv"', "leads out of the pack"),
        ("pack.toml", '"weights.tsv"', "'C:\\weights.tsv'", "leads out of the pack"),
        ("pack.toml", '["Treatment"]', '["Dose"]', "no column for the factor Dose"),
        ("samples.tsv", "toy5", "toy9", "no expression for toy9"),
        ("samples.tsv", "toy5", "toy4", "more than once: toy4"),
        ("samples.tsv", "toy5\tone", "toy5\ttwo", "experiments lacks two"),
        ("genes.tsv", "T199", "X199", "gene table lacks T199"),
        ("experiments.tsv", "Toy experiment\t\t", "Toy\t\tjavascript:x", "must start with http"),
    ],
)
def test_a_faulty_pack_is_refused_by_its_cause(folder, file, old, new, message):
    edit(folder / file, old, new)
    with pytest.raises(sigatlas.InputError, match=message):
        sigatlas.load_pack(folder)


def test_neither_a_link_nor_an_absolute_path_leads_out(folder):
    outside = (folder / "weights.tsv").rename(folder.parent / "outside.tsv")
    (folder / "weights.tsv").symlink_to(outside)
    with pytest.raises(sigatlas.InputError, match="leads out of the pack"):
        sigatlas.load_pack(folder)
    edit(folder / "pack.toml", "weights.tsv", str(outside))
    with pytest.raises(sigatlas.InputError, match="leads out of the pack"):
        sigatlas.load_pack(folder)


def test_a_zip_that_is_cut_or_leads_out_is_refused(folder, tmp_path):
    path = tmp_path / "toy.zip"
    shutil.make_archive(tmp_path / "toy", "zip", folder)
    assert sigatlas.load_pack(path).name == "toy"
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("../escaped.txt", "out")
    with pytest.raises(sigatlas.InputError, match=r"escaped\.txt leads out"):
        sigatlas.load_pack(path)
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(sigatlas.InputError, match="not a whole zip file"):
        sigatlas.load_pack(path)


def test_tables_saved_by_a_spreadsheet_give_the_same_pack(folder):
    pack = sigatlas.load_pack(folder)
    for name in ("genes.tsv", "samples.tsv", "experiments.tsv"):
        table = pd.read_table(folder / name, dtype=str)
        table.to_csv(
            folder / name, sep=";", index=False, encoding="utf-8-sig", lineterminator="\r\n"
        )
    again = sigatlas.load_pack(folder)
    assert again.genes.equals(pack.genes)
    assert again.samples.equals(pack.samples)
    assert again.annotations.experiments.equals(pack.annotations.experiments)
