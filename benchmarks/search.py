"""a query against 25,000 simulated contrasts of 2,000 genes, and against ten times as many."""

import multiprocessing
import os
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import cast

import numpy as np
import pandas as pd

import sigatlas
from benchmarks.timing import report, seconds
from sigatlas.core.io.genomes import GENE_COLUMNS
from sigatlas.core.io.ontology import Ontology
from sigatlas.core.packs.manifest import Manifest
from sigatlas.core.packs.pack import Pack
from sigatlas.core.search.background import score_pairs
from sigatlas.core.search.index import ContrastIndex, bits
from tests.support.running_fisher import running_fisher
from tests.support.server import Server, serving

CONTRASTS, LENGTH, GENES, PLATFORMS, CONCEPTS = 25_000, 2000, 20_000, 20, 2400
SCIPY_SAMPLE = 200
ORGANISM = "simulated"


def simulated_index() -> ContrastIndex:
    """Some genes respond far more often than others, and platforms lack a tenth of them."""
    random = np.random.default_rng(0)
    readiness = random.lognormal(0, 1, GENES)
    measured = random.random((PLATFORMS, GENES)) < 0.9
    platform_of = random.integers(0, PLATFORMS, CONTRASTS)
    entries = [
        np.argpartition(-readiness * measured[own] / random.exponential(size=GENES), LENGTH)[
            :LENGTH
        ]
        for own in platform_of
    ]
    return ContrastIndex.packed(
        ORGANISM,
        pd.Index([f"c{number}" for number in range(CONTRASTS)]),
        pd.Index([f"g{number}" for number in range(GENES)]),
        rows=np.repeat(np.arange(CONTRASTS), LENGTH),
        entries=np.concatenate(entries),
        values=random.normal(size=CONTRASTS * LENGTH),
        platforms=np.array([bits(own) for own in measured])[platform_of],
        is_directed=np.ones(CONTRASTS, bool),
    )


def tenfold(index: ContrastIndex) -> ContrastIndex:
    return replace(
        index,
        names=pd.Index([f"c{number}" for number in range(10 * CONTRASTS)]),
        entries=np.tile(index.entries, 10),
        starts=np.append(0, np.tile(np.diff(index.starts), 10).cumsum()),
        tie_ends=np.tile(index.tie_ends, 10),
        platform_of=np.tile(index.platform_of, 10),
        is_directed=np.tile(index.is_directed, 10),
    )


def library_of(index: ContrastIndex) -> sigatlas.Library:
    """Six contrasts a study, and a tag for each from a hierarchy five levels deep."""
    concepts = [
        sigatlas.Concept(f"T:{n}", f"term {n}", "disease", parents=(f"T:{n // 6}",) * (n > 0))
        for n in range(CONCEPTS)
    ]
    studies = pd.DataFrame({"study": (np.arange(len(index)) // 6).astype(str)}, index.names)
    tags = np.random.default_rng(0).integers(CONCEPTS // 6, CONCEPTS, len(index))
    pairs = zip(index.names, (concepts[tag] for tag in tags), strict=True)
    return sigatlas.Library([index], studies).tagged(pairs, Ontology(concepts))


def install(library: sigatlas.Library, folder: Path) -> None:
    os.environ["SIGATLAS_DATA_DIR"] = str(folder / "data")
    from sigatlas.cli.database import open_database

    open_database()
    from sigatlas.server.packs.install import install

    organism = dict.fromkeys(["slug", "common_name", "scientific_name"], ORGANISM)
    manifest = {
        "format": 1,
        "name": "big",
        "organisms": [organism],
        "libraries": [{"slug": "big", "title": "Big"}],
    }
    genes = pd.DataFrame("", library.indexes[0].genes, [*GENE_COLUMNS, "orthologs"])
    install(Pack(Manifest.model_validate(manifest), {ORGANISM: genes}, libraries={"big": library}))


def search_as_the_page_does(server: Server, genes: str) -> None:
    search = server.api("search/", {"genes": genes})["id"]
    assert server.outcome(search) == "done"
    for part in ("summary/", "matches/?limit=2000", "concepts/?limit=10000"):
        server.read(f"/api/v1/search/{search}/{part}")


def on_a_server(library: sigatlas.Library, query: sigatlas.Contrast) -> float:
    with tempfile.TemporaryDirectory() as folder:
        installer = multiprocessing.get_context("fork").Process(
            target=install, args=(library, Path(folder))
        )
        installer.start()
        installer.join()
        with serving(Path(folder)) as server:
            for job in server.api("job/?kind=background")["results"]:
                server.api(f"job/{job['id']}/cancel/", {})
            genes = query.values.to_csv(header=False)
            return seconds(lambda: search_as_the_page_does(server, genes), repeats=7)


def main() -> None:
    index = simulated_index()
    library, query = library_of(index), index["c0"]
    others = [index[name] for name in index.names[1 : 1 + SCIPY_SAMPLE]]
    platforms = [cast(pd.Index, contrast.platform) for contrast in (query, *others)]
    universes = [platforms[0].intersection(platform) for platform in platforms[1:]]
    expected: list[float] = []
    pairs = (
        running_fisher(query.values, o.values, u) for o, u in zip(others, universes, strict=True)
    )
    loop = seconds(lambda: expected.extend(pairs)) * CONTRASTS / SCIPY_SAMPLE
    found = library.search(query)["score"][index.names[1 : 1 + SCIPY_SAMPLE]]
    print(f"  largest difference from SciPy: {np.abs(found - expected).max():.1e}")
    scipy = f"the SciPy loop, scaled up from {SCIPY_SAMPLE}"
    one_thread = seconds(lambda: library.search(query, threads=1), repeats=7)
    report("a query, on one thread", one_thread, scipy, loop)
    quick = seconds(lambda: library.search(query), repeats=7)
    report("a query", quick, scipy, loop)
    whole = seconds(lambda: sigatlas.find_concepts(library, library.search(query)), repeats=7)
    report("with concepts", whole, "without", quick)
    report("from the request to the page's tables", on_a_server(library, query), "in Python", whole)
    stored = sum(map(len, index.chunks()))
    report("the index", (stored - index.values.nbytes) / 1e6, "with its values", stored / 1e6, "MB")

    added, earlier = index.names[:40], pd.DataFrame(index=index.names[40:])
    sample = seconds(lambda: score_pairs(replace(library, background=earlier), [*added], threads=1))
    rate = len(added) * CONTRASTS / sample
    report("all pairs, on one core", rate, "SciPy", CONTRASTS / loop, "a second")
    print(f"  which is {CONTRASTS**2 / 2 / rate / 60:.0f} minutes of one core in all")

    larger = library_of(tenfold(index))
    report(
        "a query, ten times the size",
        seconds(lambda: larger.search(query), repeats=3),
        "the paper's size",
        quick,
    )
    slow = seconds(lambda: sigatlas.find_concepts(larger, larger.search(query)), repeats=3)
    report("with concepts, ten times the size", slow, "the paper's size", whole)
