"""Readings and gene set files get their model's organism, and a dataset its reading's model."""

from django.db import migrations


def migrate(apps, schema_editor):
    readings = apps.get_model("datasets", "Reading").objects
    files = apps.get_model("datasets", "GeneSetFile").objects
    datasets = apps.get_model("datasets", "Dataset").objects
    readings.filter(mlmodel=None).update(guesses_organism=True)
    for mlmodel, organism in apps.get_model("catalog", "MLModel").objects.values_list(
        "id", "compendium__organism"
    ):
        readings.filter(mlmodel=mlmodel).update(organism=organism)
        files.filter(mlmodel=mlmodel).update(organism=organism)
        datasets.filter(reading__mlmodel=mlmodel).update(mlmodel=mlmodel)


class Migration(migrations.Migration):
    dependencies = [("datasets", "0004_belong_to_an_organism")]

    operations = [migrations.RunPython(migrate)]
