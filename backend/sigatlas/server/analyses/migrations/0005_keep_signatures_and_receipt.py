"""An analysis keeps what it shows of its model and its dataset, and a reading lists its samples."""

from functools import cache

import pandas as pd
from django.db import migrations

from sigatlas.core.signatures.extraction import Signatures
from sigatlas.server import storage


def signatures_of(mlmodel):
    rows = mlmodel.signatures.order_by("id").values_list("id", "name", "label", "size")
    table = pd.DataFrame(list(rows), columns=["signature", "name", "label", "size"])
    members = Signatures.from_weights(storage.load(mlmodel.weights_file)["matrix"]).members()
    table["genes"] = table["name"].map(members.groupby("signature")["gene"].agg("\t".join))
    return table.set_index(table["name"].rename(None))


def origin_of_upload(reading, kind):
    dataset = reading.dataset
    files = dataset.files.filter(name__in=list(reading.checksums))
    purposes = dict(files.values_list("name", "purpose"))
    return {
        "dataset_id": str(dataset.id),
        "dataset_name": dataset.name,
        "files": [name for name in reading.checksums if purposes.get(name, "data") == "data"],
        "mapping": next((name for name, purpose in purposes.items() if purpose == "mapping"), ""),
        "choices": reading.choices | {"kind": kind},
    }


def migrate(apps, schema_editor):
    signatures = cache(signatures_of)
    with storage.NewFiles() as files:
        for analysis in apps.get_model("analyses", "Analysis").objects.all():
            mlmodel, job, sets = analysis.mlmodel, analysis.job, analysis.gene_sets
            analysis.compendium, analysis.organism = mlmodel.compendium, mlmodel.compendium.organism
            analysis.model_title = mlmodel.title
            analysis.inputs = {"model_id": mlmodel.id, "model_slug": mlmodel.slug}
            kept = {"signatures": signatures(mlmodel)}
            if sets:
                analysis.inputs |= {"gene_sets_id": str(sets.id), "gene_sets_name": sets.name}
            if reading := analysis.reading:
                read = storage.load(reading.job.result_file)
                analysis.inputs |= origin_of_upload(reading, read["preparation"]["kind"].iloc[0])
                kept |= {"receipt": read["receipt"], "reading_notes": read["notes"]}
            analysis.save()
            if job.status == "done":
                tables = storage.load(job.result_file) | kept
                storage.discard(job.result_file)
                job.result_file = files.save("results", tables).name
                job.save(update_fields=["result_file"])
        for reading in apps.get_model("datasets", "Reading").objects.filter(job__status="done"):
            samples = storage.load(reading.job.result_file)["samples"].index
            reading.sample_names = list(dict.fromkeys([*samples, *reading.choices["left_out"]]))
            reading.save(update_fields=["sample_names"])


class Migration(migrations.Migration):
    dependencies = [("analyses", "0004_outlive_inputs"), ("datasets", "0003_keep_what_was_typed")]

    operations = [migrations.RunPython(migrate)]
