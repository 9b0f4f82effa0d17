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
    )
