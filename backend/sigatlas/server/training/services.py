"""Starting training, and importing models."""

from typing import Any

from django.db import transaction

from sigatlas.core.io.files import InputFile
from sigatlas.core.signatures.training.importing import read_weights
from sigatlas.core.signatures.training.options import TrainingOptions
from sigatlas.server.catalog.loading import load_compendium
from sigatlas.server.catalog.models import Compendium, MLModel
from sigatlas.server.catalog.new_models import NewModel
from sigatlas.server.jobs import lifecycle
from sigatlas.server.training.models import Training


def start(compendium: Compendium, title: str = "", **asked: Any) -> Training:
    options = TrainingOptions(**asked).for_shape(*load_compendium(compendium).matrix.shape)
    with transaction.atomic():
        return Training.objects.create(
            job=lifecycle.submit("training"),
            compendium=compendium,
            title=title or options.title,
            options=vars(options),
        )


def import_model(compendium: Compendium, file: InputFile, title: str = "") -> MLModel:
    loaded = load_compendium(compendium)
    weights = read_weights(file, loaded.matrix, loaded.organism.gene_index)
    return NewModel.of(loaded.model_of(weights)).add_to(
        compendium,
        title or f"Imported-{weights.shape[1]}",
        description=f"From {file.name}, for {len(weights):,} of {len(loaded.matrix):,} genes.",
    )
