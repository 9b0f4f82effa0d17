"""The `pseudomonas` recipe, with a smaller compendium and model in place of the two large files."""

import tarfile
from dataclasses import replace

import pandas as pd

from sigatlas.core.packs.registry import recipes
from tests.support.mirror import serving_files


def upstream(reference_data, source):
    if (file := reference_data / "upstream" / source.repository / source.path).exists():
        return file.read_bytes()
    packed = reference_data / "packed" / f"{source.repository.replace('/', '+')}.tar.xz"
    with tarfile.open(packed) as tar:
        return tar.extractfile(next(m for m in tar if m.name.endswith(source.path))).read()


def stand_in(reference_data):
    """The recipe with three pins changed, and each of its files by its place in a mirror."""
    subset = reference_data / "pseudomonas-subset"
    members = pd.read_table(reference_data / "expected" / "adage50-signatures.tsv")
    lists = members.groupby(members.columns[0])[members.columns[1]].agg("\t".join)
    replaced = {
        "compendium": (subset / "PAcompendium.rda").read_bytes(),
        "eadage": (subset / "eADAGEmodel.rda").read_bytes(),
        "members": "".join(f"{name}\t{genes}\n" for name, genes in lists.items()).encode(),
    }
    recipe, sources, files = recipes()["pseudomonas"], {}, {}
    for key, source in recipe.sources.items():
        place = f"{source.repository}/{source.path}"
        content = replaced.get(key) or upstream(reference_data, source)
        pin = {"checksum": source.checksum_of(content)} if key in replaced else {}
        sources[key], files[f"/{place}"] = source.model_copy(update=pin), content
    return replace(recipe, sources=sources), files


def download(reference_data):
    recipe, files = stand_in(reference_data)
    with serving_files(files) as server:
        return recipe.read(server.url)
