from collections import defaultdict

from django.db import migrations
from django.db.models import F

from sigatlas.server import storage


def fill(apps, schema_editor):
    """Until now the only data that could be installed was the built-in E. coli pack."""
    for organism in apps.get_model("catalog", "Organism").objects.all():
        organism.pack = apps.get_model("catalog", "Pack").objects.create(name="ecoli")
        organism.save()
    apps.get_model("catalog", "Experiment").objects.update(key=F("name"))
    signatures = apps.get_model("catalog", "Signature").objects
    signatures.update(suggested_label=F("label"), set_names=F("search_text"))
    for mlmodel in apps.get_model("catalog", "MLModel").objects.all():
        card = score(mlmodel)
        mlmodel.score, mlmodel.scorecard = card.score, card.summary()
        mlmodel.save()


def score(mlmodel):
    from sigatlas import GeneSets, Model, scorecard

    weights = storage.load(mlmodel.weights_file)["matrix"]
    collections = []
    for collection in mlmodel.compendium.organism.collections.all():
        members = defaultdict(list)
        for name, gene in collection.sets.values_list("name", "genes__systematic_name"):
            members[name].append(gene)
        collections.append(
            GeneSets.from_mapping(members, weights.index, collection=collection.title)
        )
    compendium = storage.load(mlmodel.compendium.expression_file)["matrix"]
    gene_sets = GeneSets.join(collections, weights.index)
    return scorecard(Model.from_frames(weights, compendium, gene_sets=gene_sets))


class Migration(migrations.Migration):
    dependencies = [("catalog", "0002_packs_and_scorecards")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
