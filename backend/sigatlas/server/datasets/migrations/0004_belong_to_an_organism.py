from django.db import migrations, models


def key(table, on_delete, related_name, **options):
    return models.ForeignKey(table, on_delete, null=True, related_name=related_name, **options)


class Migration(migrations.Migration):
    # That migration reads the model of each reading, which is about to move to its dataset.
    dependencies = [
        ("datasets", "0003_keep_what_was_typed"),
        ("analyses", "0006_require_an_organism"),
    ]

    operations = [
        migrations.AddField(
            "dataset",
            "mlmodel",
            key("catalog.mlmodel", models.SET_NULL, "datasets", help_text="If one was chosen."),
        ),
        migrations.AddField(
            "reading", "organism", key("catalog.organism", models.PROTECT, "readings")
        ),
        migrations.AddField("reading", "guesses_organism", models.BooleanField(default=False)),
        migrations.AddField(
            "genesetfile", "organism", key("catalog.organism", models.PROTECT, "gene_set_files")
        ),
        migrations.AlterField(
            "genesetfile",
            "mlmodel",
            key(
                "catalog.mlmodel",
                models.SET_NULL,
                "gene_set_files",
                help_text="If one was given to name the organism.",
            ),
        ),
        migrations.AlterField(
            "genesetfile",
            "set_count",
            models.PositiveIntegerField(help_text="Those with 5 to 500 known genes."),
        ),
    ]
