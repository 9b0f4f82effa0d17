"""An analysis keeps its genes' names, which a pack's update may change."""

from functools import cache

import pandas as pd
from django.db import migrations

from sigatlas.server import storage


def names_of(organism):
    rows = organism.genes.values_list(
        "systematic_name", "id", "standard_name", "description", "operon"
    )
    columns = ["name", "gene", "standard_name", "description", "operon"]
    return pd.DataFrame(list(rows), columns=columns).set_index("name").rename_axis(None)


def migrate(apps, schema_editor):
    organisms_names = cache(names_of)
    analyses = apps.get_model("analyses", "Analysis").objects
    with storage.NewFiles() as files:
        for analysis in analyses.filter(job__status="done"):
            job, names = analysis.job, organisms_names(analysis.organism)
            tables = storage.load(job.result_file)
            tables["gene_names"] = names[names.index.isin(tables["genes"].index)]
            storage.discard(job.result_file)
            job.result_file = files.save("results", tables).name
            job.save(update_fields=["result_file"])


class Migration(migrations.Migration):
    dependencies = [("analyses", "0007_run_with_what_is_there")]

    operations = [migrations.RunPython(migrate)]
