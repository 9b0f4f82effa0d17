import hashlib
import subprocess

import pytest

from sigatlas import InputError
from sigatlas.core.packs import downloads
from sigatlas.core.packs.downloads import Source, fetch_all
from sigatlas.core.progress import ignore_progress
from tests.support.mirror import serving_files

CONTENT = b"gene\tvalue\n" * 100_000
SOURCE = Source(
    content="Values",
    repository="lab/data",
    commit="abc",
    path="raw (1)/values.tsv",
    checksum=f"sha256:{hashlib.sha256(CONTENT).hexdigest()}",
    licence="CC0",
)
PINNED = "/lab/data/abc/raw (1)/values.tsv"


@pytest.fixture
def host(monkeypatch):
    with serving_files({PINNED: CONTENT}) as server:
        monkeypatch.setattr(downloads, "PUBLIC_HOST", server.url)
        yield server


@pytest.fixture
def fetch(tmp_path):
    def run(source=SOURCE, mirror="", progress=ignore_progress):
        return fetch_all({"it": source}, tmp_path / "cache", mirror, progress)["it"].content

    return run


def test_a_file_is_fetched_once_with_progress(host, fetch):
    shares = []
    assert fetch(progress=lambda share, _: shares.append(share)) == fetch() == CONTENT
    assert host.requests == [PINNED]
    assert len(shares) > 3
    assert shares == sorted(shares)


def test_a_damaged_cache_entry_is_fetched_again(host, fetch, tmp_path):
    fetch()
    [kept] = (tmp_path / "cache").iterdir()
    kept.write_bytes(b"rot")
    assert fetch() == kept.read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda host: host.files.update({PINNED: CONTENT + b"x"}), "wrong checksum"),
        (lambda host: host.cut.add(PINNED), "cut off at 550,000 of 1,100,000 bytes"),
        (lambda host: host.files.clear(), "Cannot download.*404"),
        (lambda host: host.stop(), "Cannot download.*refused"),
    ],
)
def test_a_bad_download_names_its_cause_and_keeps_nothing(host, fetch, tmp_path, fault, message):
    fault(host)
    with pytest.raises(InputError, match=message):
        fetch()
    assert list(tmp_path.iterdir()) == []


def test_a_mirror_replaces_the_network_and_is_checked_too(host, fetch, tmp_path):
    mirror = tmp_path / "mirror"
    with pytest.raises(InputError, match=r"mirror lacks lab/data/raw \(1\)/values.tsv"):
        fetch(mirror=str(mirror))
    copy = mirror / SOURCE.repository / SOURCE.path
    copy.parent.mkdir(parents=True)
    copy.write_bytes(CONTENT[:-1])
    with pytest.raises(InputError, match="wrong checksum"):
        fetch(mirror=str(mirror))
    copy.write_bytes(CONTENT)
    assert fetch(mirror=str(mirror)) == CONTENT
    assert host.requests == []


def test_a_file_can_be_pinned_by_the_id_that_git_gives_it(host, fetch):
    blob = subprocess.check_output(["git", "hash-object", "--stdin"], input=CONTENT).decode()
    assert fetch(SOURCE.model_copy(update={"checksum": f"git:{blob.strip()}"})) == CONTENT
