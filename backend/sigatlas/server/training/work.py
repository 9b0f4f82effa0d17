"""What the workers do to train a model."""

import numpy as np
import pandas as pd

from sigatlas.core.progress import Progress, part_of
from sigatlas.core.signatures.training.options import TrainingOptions
from sigatlas.core.signatures.training.training import ensemble_of, train, train_member
from sigatlas.server.catalog.loading import load_compendium
from sigatlas.server.catalog.new_models import NewModel
from sigatlas.server.jobs import lifecycle
from sigatlas.server.jobs.attempt import SHARE_OF_PARTS
from sigatlas.server.jobs.models import Job
from sigatlas.server.jobs.outcomes import Publish, Split


def run_training(job: Job, progress: Progress) -> Split | Publish:
    training = job.training
    options, compendium = TrainingOptions(**training.options), load_compendium(training.compendium)
    if options.method == "eadage":
        parts = job.parts.filter(status=Job.Status.DONE).order_by("part")
        if len(parts) < options.members:
            return Split("member", options.members)
        progress(SHARE_OF_PARTS, "Combining the members")
        members = [lifecycle.result(part)["weights"].to_numpy(np.float32) for part in parts]
        weights = ensemble_of(members, compendium.matrix.index)
    else:
        weights = train(compendium.matrix, progress=part_of(progress, 0, 0.97), **training.options)
    progress(0.97, "Naming and scoring the signatures")
    new = NewModel.of(compendium.model_of(weights, options.membership))

    def write() -> None:
        training.mlmodel = new.add_to(
            training.compendium.organism,
            training.compendium,
            training.title,
            description=options.description,
        )
        training.save()

    return Publish(write)


def run_member(job: Job, progress: Progress) -> dict[str, pd.DataFrame]:
    assert job.whole
    training = job.whole.training
    matrix = load_compendium(training.compendium).matrix
    return {
        "weights": train_member(matrix, TrainingOptions(**training.options), job.part, progress)
    }
