from django.db import migrations, models


def _link(to, name):
    return models.ForeignKey(f"catalog.{to}", models.CASCADE, related_name=name)


class Migration(migrations.Migration):
    dependencies = [("catalog", "0008_fill_contributions")]

    operations = [
        migrations.RemoveField("organism", "pack"),
        migrations.RemoveField("geneset", "genes"),
        migrations.AddField(
            "pack",
            "organisms",
            models.ManyToManyField("catalog.organism", "packs", through="catalog.Contribution"),
        ),
        migrations.AlterField("genesetcollection", "pack", _link("pack", "collections")),
        migrations.AlterField("compendium", "pack", _link("pack", "compendia")),
        migrations.AlterField("mlmodel", "organism", _link("organism", "mlmodels")),
        migrations.AlterModelOptions(
            "mlmodel",
            {"ordering": ("organism_id", "is_superseded", "-score", "id"), "verbose_name": "model"},
        ),
    ]
