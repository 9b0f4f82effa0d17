import uuid

import networkx as nx
import pytest


def test_names_that_cannot_be_used_are_reported(api, mlmodel, toy_model):
    names = api.post("genelist/network/", {"mlmodel": mlmodel, "genes": "FEPA,b0584 zzz\nthrL"})[
        "names"
    ]
    assert names == {"used": 1, "unknown": ["zzz"], "ambiguous": [], "unmeasured": ["thrL"]}
    refusal = api.post("genelist/network/", {"mlmodel": toy_model, "genes": "twin fepA"}, 400)
    assert "twin (T000 or T001)" in refusal["detail"]
    assert "Not known as Toy genes: fepA" in refusal["detail"]


def test_an_analysis_gives_its_signatures_network_fold_changes(api, mlmodel, fur_analysis):
    first = api.rows(f"{fur_analysis}signatures/")[0]
    request = {"mlmodel": mlmodel, "signatures": [first["signature"]], "neighbours": False}
    plain = api.post("genelist/network/", request)
    coloured = api.post("genelist/network/", request | {"analysis": api.get(fur_analysis)["id"]})
    changes = {gene["standard_name"]: gene["difference"] for gene in coloured["genes"]}
    assert len(changes) == first["size"]
    assert changes["fepA"] > 5
    assert {gene["difference"] for gene in plain["genes"]} == {None}
    assert all(first["signature"] in gene["signatures"] for gene in plain["genes"])
    assert "Fur regulon" in plain["modules"][0]["label"]


def test_graphml_holds_the_same_network(api, mlmodel, fur_analysis):
    request = {"mlmodel": mlmodel, "genes": "sodB", "analysis": api.get(fur_analysis)["id"]}
    network = api.post("genelist/network/", request)
    file = api.client.post("/api/v1/genelist/graphml/", request, format="json")
    graph = nx.parse_graphml(file.content.decode())
    assert (len(graph), len(graph.edges)) == (len(network["genes"]), len(network["edges"]))
    assert graph.nodes["b1656"]["name"] == "sodB"
    assert graph.nodes["b1656"]["log2_fold_change"] < -3


def test_a_network_without_edges_is_still_a_network(api, mlmodel):
    network = api.post("genelist/network/", {"mlmodel": mlmodel, "genes": "fur", "cutoff": 1})
    assert (len(network["genes"]), network["edges"], network["modules"]) == (1, [], [])


def test_a_pasted_operon_finds_its_signature(api, mlmodel):
    genes = ["flgB", "flgC", "flgD", "flgE", "flgF", "flgG"]
    best = api.post("genelist/signatures/", {"mlmodel": mlmodel, "genes": " ".join(genes)})
    assert best["signatures"][0]["genes"] == genes
    assert best["signatures"][0]["q"] < 1e-6


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"genes": " , "}, "at least one gene"),
        ({"cutoff": 2}, "cutoff"),
        ({"signatures": [987654]}, "no signature with id 987654"),
        ({"analysis": str(uuid.UUID(int=1))}, "no analysis with id"),
    ],
)
def test_a_bad_request_names_its_cause(api, mlmodel, change, cause):
    request = {"mlmodel": mlmodel, "genes": "fur"} | change
    assert cause in api.post("genelist/network/", request, status=400)["detail"]


def test_signatures_of_another_model_are_refused(api, mlmodel, toy_model):
    foreign = api.rows("signature/", mlmodel=toy_model)[0]["id"]
    refusal = api.post("genelist/network/", {"mlmodel": mlmodel, "signatures": [foreign]}, 400)
    assert "another model" in refusal["detail"]
