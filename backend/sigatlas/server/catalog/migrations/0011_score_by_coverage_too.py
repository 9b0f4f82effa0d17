from django.db import migrations


def rescore(apps, schema_editor):
    """Coherence alone put a model with a few tight signatures first."""
    for mlmodel in apps.get_model("catalog", "MLModel").objects.all():
        card = mlmodel.scorecard
        if card.get("coherence") and not card["collections"]:
            mlmodel.score = card["coherence"] * card["coverage"]
            mlmodel.save(update_fields=["score"])


class Migration(migrations.Migration):
    dependencies = (("catalog", "0010_signed_regulons"),)

    operations = (migrations.RunPython(rescore, migrations.RunPython.noop),)
