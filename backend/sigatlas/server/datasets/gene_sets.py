"""Keeping the user's own gene sets."""

import hashlib

import pandas as pd
from django.db import transaction

from sigatlas.core.genes.set_files import read_gene_sets, with_gene_sets
from sigatlas.core.io.files import InputFile
from sigatlas.core.signatures.model import Model
from sigatlas.server import storage
from sigatlas.server.access.viewer import viewer
from sigatlas.server.catalog.loading import load
from sigatlas.server.catalog.models import MLModel
from sigatlas.server.datasets.models import GeneSetFile


def create(mlmodel: MLModel, file: InputFile) -> GeneSetFile:
    sets = read_gene_sets(file, load(mlmodel).core)
    table = pd.DataFrame({"genes": {name: "\t".join(genes) for name, genes in sets.items()}})
    with storage.transaction() as files:
        return GeneSetFile.objects.create(
            name=file.name,
            sharing=viewer().new_sharing(is_derived=False),
            mlmodel=mlmodel,
            set_count=len(sets),
            sha256=hashlib.sha256(file.content).hexdigest(),
            file=files.save("uploads", {"sets": table}).name,
        )


@transaction.atomic
def delete(row: GeneSetFile) -> None:
    storage.discard(row.file)
    row.delete()


def added_to(model: Model, row: GeneSetFile) -> Model:
    genes = storage.load(row.file)["sets"]["genes"]
    return with_gene_sets(model, {str(n): text.split("\t") for n, text in genes.items()}, row.name)
