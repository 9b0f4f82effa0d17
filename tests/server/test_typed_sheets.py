"""What is typed in a dataset's sheet is kept, and is what gets compared."""

import pytest

from tests.support.experiments import CONTROL, TREATMENT, as_file
from tests.support.sharing import analyse

SHEET = "sample,Condition\n" + "".join(f"{name},{name[:2]}\n" for name in [*CONTROL, *TREATMENT])


@pytest.fixture
def dataset(upload):
    return f"dataset/{upload(sheet=as_file(SHEET, 'sheet.csv'))['id']}/"


def column(api, dataset, name):
    return [row["annotations"].get(name) for row in api.get(dataset + "summary/")["samples"]]


def type_in(api, dataset, name, **cells):
    api.patch(dataset, {"annotations": {name: cells}})


def test_the_latest_correction_decides_the_groups(api, dataset):
    for name, group in (("Condition", "ko"), ("group", "wt"), ("Condition", "ko")):
        type_in(api, dataset, name, wt_3=group)
        assert column(api, dataset, "group") == ["wt", "wt", group, "ko", "ko", "ko"]
    assert api.get(analyse(api, dataset))["control_names"] == ["wt_1", "wt_2"]


@pytest.mark.parametrize("name", ["group", "Condition"])
def test_letter_case_makes_no_new_group(api, dataset, name):
    type_in(api, dataset, name, wt_1="WT")
    assert column(api, dataset, "group") == ["wt"] * 3 + ["ko"] * 3


def test_only_a_sheet_that_is_read_replaces_what_was_typed(api, dataset):
    type_in(api, dataset, "batch", wt_1="a")
    refused = api.read(api.send(dataset + "files/", {"sheet": as_file("x,y\n1,2\n", "bad.csv")}))
    assert refused["status"] == "failed"
    api.read(api.delete(f"{dataset}files/{refused['files'][-1]['id']}/").json())
    assert column(api, dataset, "batch")[0] == "a"
    api.read(api.send(dataset + "files/", {"sheet": as_file(SHEET, "sheet.csv")}))
    assert column(api, dataset, "batch")[0] is None


def test_the_samples_can_always_be_ticked_again(api, dataset):
    names = [*CONTROL, *TREATMENT]
    assert api.read(api.patch(dataset, {"left_out": names[:4]}))["sample_names"] == names
    assert "at least two" in api.patch(dataset, {"left_out": names[:5]}, 400)["detail"]
    failed = api.read(api.patch(dataset, {"roles": {"no such column": "id"}}))
    assert (failed["status"], failed["sample_names"]) == ("failed", names)


def test_an_analysis_tells_when_its_samples_have_changed(api, dataset):
    analysis = analyse(api, dataset)
    for name, value, is_changed in (
        ("note", "x", False),
        ("group", "ko", True),
        ("group", "wt", False),
    ):
        type_in(api, dataset, name, wt_1=value)
        assert api.get(analysis)["sheet_changed"] == is_changed
    api.patch(dataset, {"left_out": ["wt_1"]})
    assert api.get(analysis)["sheet_changed"]
