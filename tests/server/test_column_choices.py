import pytest

from sigatlas.server.catalog.models import GeneSetCollection
from sigatlas.server.jobs.models import Job
from tests.support.experiments import as_file
from tests.support.result_tables import DOWN, UP, with_an_odd_column, with_two_comparisons


def table(text=None):
    return as_file(text or with_an_odd_column(), "de.csv")


def searched(api, text, choices):
    return api.get(f"search/{api.send('search/file/', {'file': table(text), **choices})['id']}/")


def imported(api, text, choices):
    library = api.post("library/", {"title": "Mine"}, 201)["id"]
    reply = api.send(f"library/{library}/import/", {"files": table(text), **choices}, 201)
    [found] = reply["readings"]
    assert api.get(f"contrast/{reply['added'][0]}/")["reading"] == found["reading"]["sentence"]
    return found


def as_a_level(api, text, choices):
    level = {"name": "mRNA", "genes": text or with_an_odd_column(), **choices}
    regulons = GeneSetCollection.objects.get(title="Regulons", pack__name="ecoli").id
    return api.post("mona/", {"levels": [level], "collections": [regulons]}, 202)["levels"][0]


def for_the_network(api, text, choices):
    return api.send("genelist/read/", {"file": table(text), **choices}, 200)


def uploaded(api, text, choices):
    dataset = api.read(api.send("dataset/", {"files": table(text), **choices}))
    return api.get(f"dataset/{dataset['id']}/preview/")


def previewed(api, text, choices):
    return api.send("genelist/preview/", {"file": table(text), **choices}, 200)


@pytest.mark.parametrize(
    "request_", [searched, imported, as_a_level, for_the_network, uploaded, previewed]
)
@pytest.mark.parametrize(
    ("text", "choices", "column", "counts"),
    [
        (None, {}, "log2FoldChange", (7, 3)),
        (None, {"value_column": "#5", "scale": "log2"}, "mine", (3, 7)),
        (None, {"flip": True}, "log2FoldChange", (3, 7)),
        (with_two_comparisons(), {"comparison": "heat"}, "heat_log2FC", (3, 7)),
    ],
    ids=["guessed", "by position", "swapped", "one comparison"],
)
def test_every_request_takes_the_choices_and_says_what_it_read(
    api, request_, text, choices, column, counts
):
    reading = request_(api, text, choices)["reading"]
    assert [c["heading"] for c in reading["columns"] if c["role"] == "value"] == [column]
    assert (reading["up"], reading["down"]) == counts
    assert column in reading["sentence"]


@pytest.mark.parametrize(
    ("thresholds", "counts"), [({}, (7, 3)), ({"max_p": 0.01}, (7, 0)), ({"min_fold": 4}, (7, 0))]
)
def test_a_preview_stores_nothing_and_counts_as_the_search_does(api, thresholds, counts):
    preview = previewed(api, None, thresholds)["reading"]
    assert not Job.objects.exists()
    search = searched(api, None, thresholds)
    assert (preview["up"], preview["down"]) == (search["up"], search["down"]) == counts


def test_a_preview_keeps_the_columns_when_they_cannot_be_used(api):
    preview = previewed(api, None, {"p_column": "gene"})
    assert "gene" in preview["problem"]
    assert len(preview["reading"]["columns"]) == 5


def test_work_that_can_be_shared_keeps_no_cells(api):
    for found in (searched(api, None, {}), as_a_level(api, None, {})):
        assert [column["cells"] for column in found["reading"]["columns"]] == [[]] * 5


def test_an_upload_waits_for_the_answer_to_its_question(api):
    dataset = api.read(api.send("dataset/", {"files": table(with_two_comparisons())}))
    assert (dataset["status"], dataset["has_question"]) == ("failed", True)
    url = f"dataset/{dataset['id']}/"
    assert [o["value"] for o in api.get(f"{url}preview/")["question"]["options"]] == [
        "iron",
        "heat",
    ]
    dataset = api.read(api.patch(url, {"comparison": "heat"}))
    assert (dataset["has_question"], dataset["choices"]["comparison"]) == (False, "heat")
    analysis = api.finish("analysis/", {"dataset": dataset["id"]})
    up = api.rows(f"{analysis}genes/", changed="up")
    assert {gene["standard_name"] for gene in up} == {*DOWN}
    assert "heat_log2FC" in str(api.get(f"{analysis}method/"))
    overview = api.get(f"{analysis}overview/")
    for part in ("search", "mona"):
        if overview[part]:
            api.complete(overview[part]["id"])
    assert "--comparison=heat" in api.text(f"{analysis}download/report/")


def test_a_search_with_a_signed_signature_keeps_its_directions(api, mlmodel):
    weights = "gene,Iron\n" + "".join(f"{g},{-2 if g in DOWN else 3}\n" for g in UP + DOWN)
    organism = api.get(f"model/{mlmodel}/")["organism"]
    form = {"organism": organism, "file": as_file(weights, "w.csv"), "membership": "given"}
    [signed] = api.rows("signature/", mlmodel=api.send("model/", form, 201)["id"])
    search = api.post("search/", {"signature": signed["id"]}, 202)
    assert (search["is_directed"], search["up"], search["down"]) == (True, 7, 3)
    learned = api.get("signature/", mlmodel=mlmodel)["results"][0]
    assert not api.post("search/", {"signature": learned["id"]}, 202)["is_directed"]
