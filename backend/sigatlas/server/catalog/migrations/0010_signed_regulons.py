from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("catalog", "0009_organisms_outlive_packs"),)

    operations = (
        migrations.AddField(
            "geneset",
            "signed_ids",
            models.TextField(
                default="", help_text="Activated genes' ids, and minus repressed ones'."
            ),
        ),
        migrations.AlterField(
            "mlmodel",
            "score",
            models.FloatField(
                default=0,
                help_text="Mean best F1 over the gene set collections or, lacking any, coherence "
                "times coverage.",
            ),
        ),
    )
