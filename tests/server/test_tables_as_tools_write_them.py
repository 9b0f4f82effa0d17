"""The reference cases, through every request that takes them."""

import pytest

from sigatlas.server.catalog.models import GeneSetCollection
from tests.support.experiments import as_file

WHOLE = [
    "reference-deseq2.csv",
    "row-names-and-text-last.tsv",
    "prefixed-headings.csv",
    "cuffdiff-xloc.diff",
    "gff-attributes-deseq2.tsv",
    "deseq2-no-header.tabular",
    "perseus.txt",
]
CHANGED_ONLY = ["fold-and-direction.csv", "ratio-heading.csv", "up-and-down-worksheets.xlsx"]
UP_AND_DOWN = dict.fromkeys([*WHOLE, *CHANGED_ONLY, "repeated-genes.rnk"], (116, 106)) | {
    "up-down-none.csv": (107, 83),
    "symbol-and-entrez.csv": (222, 0),
    "slash-list.txt": (20, 0),
}


@pytest.fixture
def case(reference_data):
    return lambda name: as_file((reference_data.parent / "cases" / name).read_bytes(), name)


@pytest.fixture
def library(api):
    return f"library/{api.post('library/', {'title': 'Cases'}, 201)['id']}/import/"


@pytest.fixture
def mona(api):
    regulons = GeneSetCollection.objects.get(title="Regulons", pack__name="ecoli").id

    def send(genes, status=202, **level):
        form = {f"levels[0]{k}": v for k, v in {"name": "mRNA", "genes": genes, **level}.items()}
        return api.send("mona/file/", form | {"collections": regulons, "method": "ep"}, status)

    return send


def responders(api, run):
    [level] = api.get(f"mona/{api.complete(run['id'])}/summary/")["rates"]
    return level["responding"], level["measured"]


@pytest.mark.parametrize("name", UP_AND_DOWN)
def test_a_search_and_an_import_take_the_changed_genes(api, case, library, name):
    search = api.send("search/file/", {"file": case(name)})
    [added] = api.send(library, {"files": case(name)}, 201)["added"]
    for found in (search, api.get(f"contrast/{added}/")):
        assert (found["up"], found["down"]) == UP_AND_DOWN[name]
        assert found["is_directed"] == bool(found["down"])


def test_logarithms_under_a_plain_heading_are_asked_about(api, case):
    question = api.send("search/file/", {"file": case("minus-log-p.csv")}, 400)["question"]
    assert "between 0 and 1" in question["text"]
    answer = {question["choice"]: question["options"][0]["value"]}
    search = api.send("search/file/", {"file": case("minus-log-p.csv"), **answer})
    assert (search["up"], search["down"]) == (116, 106)


def test_repeated_genes_are_counted_in_a_note(api, case):
    search = api.send("search/file/", {"file": case("repeated-genes.rnk")})
    assert any("10 " in note for note in search["notes"])


@pytest.mark.parametrize("name", [*WHOLE, "up-down-none.csv"])
def test_a_level_has_the_responders_among_the_measured(api, case, mona, name):
    assert responders(api, mona(case(name))) == (190, 499)


@pytest.mark.parametrize("name", CHANGED_ONLY)
def test_a_level_of_only_changed_genes_needs_a_background(case, mona, name):
    assert "background" in mona(case(name), 400, min_change=0.1)["detail"]


@pytest.mark.parametrize("name", WHOLE)
def test_an_upload_and_the_network_have_the_significant_genes(api, case, name):
    dataset = api.read(api.send("dataset/", {"files": case(name)}))
    assert dataset["status"] == "done", dataset["error"]
    reading = api.get(f"dataset/{dataset['id']}/preview/")["reading"]
    assert (reading["up"], reading["down"], reading["is_whole"]) == (107, 83, True)
    assert len(api.send("genelist/read/", {"file": case(name)}, 200)["genes"]) == 190


@pytest.mark.parametrize(
    ("name", "count"),
    [("up-down-none.csv", 190), ("slash-list.txt", 20), ("symbol-and-entrez.csv", 200)],
)
def test_the_network_takes_marks_and_lists(api, case, name, count):
    assert len(api.send("genelist/read/", {"file": case(name)}, 200)["genes"]) == count


@pytest.mark.parametrize(
    ("name", "expected"),
    [("two-comparisons.csv", (107, 83)), ("cuffdiff-two-comparisons.diff", (72, 64))],
)
def test_an_import_takes_every_comparison_and_the_others_ask(
    api, case, library, mona, name, expected
):
    dataset = api.read(api.send("dataset/", {"files": case(name)}))
    questions = [
        api.send("search/file/", {"file": case(name)}, 400)["question"],
        api.send("genelist/read/", {"file": case(name)}, 400)["question"],
        api.get(f"dataset/{dataset['id']}/preview/")["question"],
        mona(case(name), 400)["question"],
    ]
    assert [(q["choice"], len(q["options"])) for q in questions] == [("comparison", 2)] * 4
    [ko] = [option["value"] for option in questions[0]["options"] if "ko" in option["value"]]
    search = api.send("search/file/", {"file": case(name), "comparison": ko})
    assert (search["up"], search["down"]) == expected
    added = [
        api.get(f"contrast/{c}/") for c in api.send(library, {"files": case(name)}, 201)["added"]
    ]
    assert len(added) == 2
    assert [(c["up"], c["down"]) for c in added if ko in c["title"]] == [expected]


@pytest.mark.parametrize(
    "names",
    [
        ["reference-counts.tsv"],
        ["group-means.tsv"],
        ["gff-attributes-counts.tsv"],
        ["compound-ids.csv"],
        ["reference-counts.tsv", "sheet-two-lanes.csv"],
    ],
    ids="+".join,
)
def test_counts_are_three_against_three(api, case, names):
    dataset = api.read(api.send("dataset/", {"files": list(map(case, names))}))
    assert dataset["status"] == "done", dataset["error"]
    summary = api.get(f"dataset/{dataset['id']}/summary/")
    groups = [sample["annotations"]["group"] for sample in summary["samples"]]
    assert (groups, summary["genes"]) == (["wt"] * 3 + ["ko"] * 3, 499)
