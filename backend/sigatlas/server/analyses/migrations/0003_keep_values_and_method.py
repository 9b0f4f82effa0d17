"""An analysis keeps its own values, quality measures and methods, and a reading drops its own."""

import pandas as pd
from django.db import migrations

from sigatlas.server import storage

KINDS = {"counts": "Read counts", "linear": "Linear expression values"}
DEPTH = "corrected for depth by the median of ratios (Anders and Huber 2010)"
ROUTES = {
    "centre": f"{DEPTH}, put on a log2 scale and centred on each gene's mean in the compendium",
    "quantile": "quantile-normalised to the compendium (Bolstad et al. 2003)",
    "tdm": f"{DEPTH} and matched to the compendium's distribution by TDM (Thompson et al. 2016)",
    "none": "already on the compendium's scale, and were not normalised again",
}
TESTS = {"moderated": "a moderated linear model (Smyth 2004)", "welch": "Welch's t-test"}
ADJUSTMENTS = {"bh": "Benjamini-Hochberg", "bonferroni": "Bonferroni"}


def method_of(analysis, kind, route, is_tested):
    yield f"{KINDS.get(kind, 'Expression values')} were {ROUTES[route]}."
    if not is_tested:
        yield "There were too few replicates for a test, so only differences are reported."
        return
    design, options = analysis.design or {}, analysis.options
    terms = [
        f", {words} {' and '.join(value) if key == 'blocks' else value}"
        for key, words in [
            ("blocks", "allowing for"),
            ("interaction", "testing the interaction with"),
            ("time", "with a natural spline over"),
        ]
        if (value := design.get(key))
    ]
    yield (
        f"Signatures and genes were compared between {len(analysis.treatment)} and "
        f"{len(analysis.control)} samples by {TESTS[options['test']]}{''.join(terms)}, with "
        f"{ADJUSTMENTS[options['adjustment']]} adjustment."
    )


def borrowed_tables(analysis, is_tested):
    samples, tables = [*analysis.control, *analysis.treatment], {}
    if analysis.reading:
        source = storage.load(analysis.reading.job.result_file)
        kind, route = source["preparation"].iloc[0]
        tables["quality.samples"] = source["quality.samples"].loc[samples]
        tables["quality.components"] = source["quality.components"]
        for name in ("quality.correlation", "quality.products"):
            tables[name] = source[name].loc[samples, samples]
    else:
        source, kind, route = storage.load(analysis.mlmodel.compendium.expression_file), "comparable", "none"
        source["expression"] = pd.concat([source["matrix"], source.get("held_out")], axis=1)
    return tables | {
        "expression": source["expression"][samples].rename_axis("gene"),
        "method": pd.DataFrame({"text": list(method_of(analysis, kind, route, is_tested))}),
        "notes": pd.DataFrame({"text": []}, dtype=str),
    }


def replace_result(job, tables, files):
    storage.discard(job.result_file)
    job.result_file = files.save("results", tables).name
    job.save(update_fields=["result_file"])


def migrate(apps, schema_editor):
    with storage.NewFiles() as files:
        for analysis in apps.get_model("analyses", "Analysis").objects.all():
            is_done = analysis.job.status == "done"
            analysis.options["detrend"] = None if is_done else True
            if analysis.design:
                analysis.design["covariates"] = []
            analysis.save()
            if is_done:
                tables = storage.load(analysis.job.result_file)
                is_tested = tables["differential"]["q"].notna().any()
                replace_result(analysis.job, tables | borrowed_tables(analysis, is_tested), files)
        for reading in apps.get_model("datasets", "Reading").objects.filter(job__status="done"):
            tables = storage.load(reading.job.result_file)
            tables["preparation"] = tables["preparation"].assign(
                genes_measured=len(tables.pop("expression")),
                genes_in_model=len(tables.pop("scaled")),
            )
            replace_result(reading.job, tables, files)


class Migration(migrations.Migration):
    dependencies = [
        ("analyses", "0002_sharing"),
        ("catalog", "0006_sharing"),
        ("datasets", "0002_sharing"),
        ("jobs", "0003_sharing"),
    ]

    operations = [migrations.RunPython(migrate)]
