import uuid

from django.db import migrations, models

from sigatlas.server.columns import FileName, Uploads


def _link(to, name, **options):
    return models.ForeignKey(f"catalog.{to}", models.CASCADE, related_name=name, **options)


class Migration(migrations.Migration):
    dependencies = [("catalog", "0006_sharing")]

    operations = [
        migrations.AlterField("organism", "pack", _link("pack", "+")),
        migrations.CreateModel(
            "Contribution",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pack", _link("pack", "contributions")),
                ("organism", _link("organism", "contributions")),
                ("genes_file", FileName()),
                (
                    "leads",
                    models.BooleanField(
                        help_text="Its names win over those of packs with only contrasts."
                    ),
                ),
            ],
            options={"ordering": ("id",)},
        ),
        migrations.AddField("pack", "version", models.PositiveIntegerField(default=1)),
        migrations.AddField(
            "pack",
            "example",
            models.JSONField(null=True, help_text="The manifest's, if it is an upload."),
        ),
        migrations.AddField("pack", "example_files", Uploads(default=list)),
        migrations.AddField(
            "organism",
            "revision",
            models.UUIDField(default=uuid.uuid4, help_text="Renewed when its packs change."),
        ),
        migrations.AddField("gene", "ensembl_id", models.TextField(default="")),
        migrations.AddField(
            "gene",
            "old_symbols",
            models.TextField(default="", help_text="Earlier symbols, separated by spaces."),
        ),
        migrations.AddField(
            "gene",
            "is_retired",
            models.BooleanField(default=False, help_text="Kept only for what refers to it."),
        ),
        migrations.AddField("genesetcollection", "pack", _link("pack", "collections", null=True)),
        migrations.AddField(
            "genesetcollection", "kind", models.CharField(max_length=20, default="other")
        ),
        migrations.AddField(
            "geneset",
            "gene_ids",
            models.TextField(default="", help_text="In order, with a space on each side."),
        ),
        migrations.AddField("compendium", "pack", _link("pack", "compendia", null=True)),
        migrations.AddField(
            "compendium",
            "is_superseded",
            models.BooleanField(default=False, help_text="Kept for the work that uses it."),
        ),
        migrations.AddField("mlmodel", "organism", _link("organism", "mlmodels", null=True)),
        migrations.AddField("mlmodel", "pack", _link("pack", "mlmodels", null=True)),
        migrations.AddField(
            "mlmodel",
            "membership",
            models.CharField(max_length=20, default="sd", help_text="Its membership rule."),
        ),
        migrations.AddField(
            "mlmodel",
            "is_superseded",
            models.BooleanField(
                default=False,
                help_text="Replaced by an update, and kept for the work that uses it.",
            ),
        ),
        migrations.AlterField("mlmodel", "compendium", _link("compendium", "mlmodels", null=True)),
    ]
