"""A study was named after its dataset for every reader. The name moves to a field of its own."""

from django.db import migrations

from sigatlas.server.catalog.search import search_text


def migrate(apps, schema_editor):
    datasets = list(apps.get_model("datasets", "Dataset").objects.values_list("id", "name"))

    def neutral(study):
        name, start = study[:-7], study[-5:-1]
        fitting = sorted((own != name, id_.hex) for id_, own in datasets if id_.hex[:4] == start)
        return f"Upload {fitting[0][1][:8] if fitting else start}"

    contrasts = apps.get_model("library", "Contrast").objects
    of_a_dataset = {"study__regex": r" \([0-9a-f]{4}\)$"}
    saved = contrasts.filter(library__pack=None, platform="Uploaded", **of_a_dataset)
    for row in saved.exclude(samples=""):
        row.dataset_name, row.study = row.study, neutral(row.study)
        row.search_text = search_text(row.title, row.context, row.study, row.study_title)
        row.save()
    searches = apps.get_model("searches", "Search").objects.filter(**of_a_dataset)
    for row in searches.exclude(study__in=contrasts.values("study")):
        row.dataset_name, row.study = row.study, neutral(row.study)
        row.save()


class Migration(migrations.Migration):
    dependencies = [
        ("datasets", "0002_sharing"),
        ("library", "0003_dataset_name"),
        ("searches", "0002_dataset_name"),
    ]

    operations = [migrations.RunPython(migrate)]
