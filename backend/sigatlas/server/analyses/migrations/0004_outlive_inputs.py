from django.db import migrations, models

from sigatlas.server.columns import FileName, OrderedJSON


def key(table, on_delete):
    return models.ForeignKey(table, on_delete, null=True, related_name="analyses")


FIELDS = {
    "organism": key("catalog.organism", models.PROTECT),
    "compendium": key("catalog.compendium", models.PROTECT),
    "model_title": models.TextField(default=""),
    "inputs": OrderedJSON(default=dict, help_text="The fields of its `Origin`."),
    "specificity_file": FileName(default=""),
}


class Migration(migrations.Migration):
    dependencies = [("analyses", "0003_keep_values_and_method")]

    operations = [
        *(migrations.AddField("analysis", name, field) for name, field in FIELDS.items()),
        migrations.AlterField("analysis", "mlmodel", key("catalog.mlmodel", models.SET_NULL)),
        migrations.AlterField("analysis", "reading", key("datasets.reading", models.SET_NULL)),
    ]
