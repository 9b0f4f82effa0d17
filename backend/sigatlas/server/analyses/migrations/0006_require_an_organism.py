from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("analyses", "0005_keep_signatures_and_receipt")]

    operations = [
        migrations.AlterField(
            "analysis",
            "organism",
            models.ForeignKey("catalog.organism", models.PROTECT, related_name="analyses"),
        )
    ]
