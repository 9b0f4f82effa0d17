from django.db import migrations, models

from sigatlas.server.columns import OrderedJSON

FIELDS = {
    "has_samples": models.BooleanField(default=True, help_text="False for a result table."),
    "has_signatures": models.BooleanField(default=True, help_text="A model's were tested."),
    "gaps": OrderedJSON(default=dict, help_text="By step, why it did not run."),
}


class Migration(migrations.Migration):
    dependencies = [("analyses", "0006_require_an_organism")]

    operations = [
        *(migrations.AddField("analysis", name, field) for name, field in FIELDS.items()),
        migrations.AlterField(
            "analysis",
            "organism",
            models.ForeignKey(
                "catalog.organism", models.PROTECT, null=True, related_name="analyses"
            ),
        ),
    ]
