"""What a released version stored opens whole, and gives the replies that it gave then."""

import json
import subprocess
import sys
import zipfile

import pytest

from tests.support.server import environment, serving

RELEASES = ["c3a6fe2"]


def differences(then, now, place=""):
    """Fields may have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from differences(value, now.get(key, "nothing"), f"{place}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for number, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{place}[{number}]")
    elif then != now and not place.endswith((".next", ".previous")):
        yield f"{place}: {then!r} became {now!r}"[:300]


@pytest.fixture(scope="module", params=RELEASES)
def release(request, reference_data):
    return reference_data.parent / "releases" / request.param


@pytest.fixture(scope="module", params=["restored", "data folder"])
def server(request, release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    if request.param == "restored":
        command = [sys.executable, "-m", "sigatlas", "restore", release / "backup.zip"]
        subprocess.run(command, env=environment(folder / "data"), check=True)
    else:
        with zipfile.ZipFile(release / "backup.zip") as archive:
            archive.extractall(folder / "data")
    with serving(folder) as running:
        yield running


def test_the_replies_are_the_same(server, release):
    replies = json.loads((release / "replies.json").read_text())
    found = [text for url in replies for text in differences(replies[url], server.api(url), url)]
    assert found == []


def test_a_report_still_describes_what_ran_then(server):
    [analysis] = [row for row in server.api("analysis/")["results"] if row["design"]][-1:]
    overview = server.api(f"analysis/{analysis['id']}/overview/")
    for part in ("search", "mona"):
        server.outcome(overview[part]["id"])
    report = server.read(f"/api/v1/analysis/{analysis['id']}/download/report/").decode()
    assert ("median of ratios" in report, "voom" in report) == (True, False)


def test_a_stored_upload_can_be_analysed_again(server):
    [dataset] = server.api("dataset/")["results"]
    asked = {"dataset": dataset["id"], "control": "wt", "treatment": "ko"}
    assert sum(server.api("analysis/trial/", asked)["p_histogram"]) > 100
    analysis = server.complete(server.api("analysis/", asked)["id"])
    genes = server.api(f"analysis/{analysis}/genes/?limit=10000")["results"]
    assert "Too few reads to test" in {gene["untested"] for gene in genes}
