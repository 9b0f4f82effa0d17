"""Each part of an organism is given the pack that brought it, and each gene set its members."""

from collections import defaultdict

import pandas as pd
from django.db import migrations

from sigatlas.server import storage

KINDS_BY_TITLE = {"GO": "process", "KEGG": "pathway", "Regulon": "regulon"}


def fill(apps, schema_editor):
    for organism in apps.get_model("catalog", "Organism").objects.order_by("id"):
        pack = organism.pack
        organism.contributions.create(
            pack=pack,
            genes_file=storage.save("matrices", {"genes": _gene_table(organism)}).name,
            leads=organism.collections.exists() or organism.compendia.exists(),
        )
        organism.compendia.update(pack=pack)
        mlmodels = apps.get_model("catalog", "MLModel").objects.filter(
            compendium__organism=organism
        )
        mlmodels.update(organism=organism)
        mlmodels.filter(is_added=False).update(pack=pack)
        for collection in organism.collections.all():
            kinds = (k for start, k in KINDS_BY_TITLE.items() if collection.title.startswith(start))
            collection.pack, collection.kind = pack, next(kinds, "other")
            collection.save()
            _list_members(apps.get_model("catalog", "GeneSet"), collection)


def _gene_table(organism):
    texts = ["aliases", "probe_ids", "description", "operon", "orthologs"]
    rows = organism.genes.order_by("id").values_list(
        "systematic_name", "standard_name", "entrez_id", "obsolete", *texts
    )
    cells = [
        (tag, symbol, str(entrez_id or ""), "yes" if obsolete else "", *others)
        for tag, symbol, entrez_id, obsolete, *others in rows
    ]
    columns = ["gene", "symbol", "entrez_id", "obsolete", *texts]
    return pd.DataFrame(cells, columns=columns).set_index("gene")


def _list_members(GeneSet, collection):
    members = defaultdict(list)
    pairs = GeneSet.genes.through.objects.filter(geneset__collection=collection).order_by("gene_id")
    for set_id, gene_id in pairs.values_list("geneset_id", "gene_id"):
        members[set_id].append(str(gene_id))
    sets = [GeneSet(id=set_id, gene_ids=f" {' '.join(ids)} ") for set_id, ids in members.items()]
    GeneSet.objects.bulk_update(sets, ["gene_ids"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("catalog", "0007_several_packs_an_organism")]
    operations = [migrations.RunPython(fill)]
