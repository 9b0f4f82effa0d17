"""A finished search gets its own copy of what its owner can see of the libraries today."""

import pandas as pd
from django.db import migrations

from sigatlas.core.search.contrast import Contrast
from sigatlas.core.search.genes import shared_genes
from sigatlas.core.search.index import ContrastIndex
from sigatlas.core.search.library import Library
from sigatlas.server import storage

MOST_PAIRS_KEPT = 50
BACKGROUND = ["near_count", "near_sum", "far_count", "far_sum"]
COLUMNS = {
    **{name: name for name in ("id", "key", "library", "title", "context", "dataset_name")},
    **{name: name for name in ("organism", "is_directed", "up", "down", "measured")},
    "study_key": "study",
    "library_title": "library__title",
    "organism_name": "organism__common_name",
}


def access_of(apps, job):
    """The ids of the libraries that the job's owner sees and owns, and the links that they need."""
    maker = (job.sharing.owner_id, job.sharing.visitor) if job.sharing else (None, "")
    seen, owned, links = [], [], {}
    for library in apps.get_model("library", "Library").objects.select_related("sharing"):
        sharing, name = library.sharing, str(library.id)
        if sharing and (not any(maker) or maker == (sharing.owner_id, sharing.visitor)):
            owned.append(name)
        elif sharing and not (maker[0] and sharing.with_lab):
            if sharing.link not in job.links:
                continue
            links[name] = sharing.link
        seen.append(name)
    return seen, owned, links


def described(apps, names, seen, owned):
    rows = apps.get_model("library", "Contrast").objects.filter(library__in=seen)
    table = pd.DataFrame(list(rows.values_list(*COLUMNS.values())), columns=list(COLUMNS))
    table = table.astype({"id": str, "library": str}).set_index("id").rename_axis(None)
    table = table[table.index.isin(names)]
    private = table.pop("dataset_name")
    table["study"] = private.where((private != "") & table["library"].isin(owned), table["study_key"])
    revision = apps.get_model("library", "Revision").objects.exclude(background_file="").first()
    if not revision:
        return table.assign(**dict.fromkeys(BACKGROUND, 0.0))
    sums = storage.load(revision.background_file)["background"]
    return table.join(sums.reindex(table.index, fill_value=0.0))


def tags_of(apps, names):
    rows = apps.get_model("library", "Tag").objects.order_by("id")
    rows = rows.values_list("contrast", "concept__key", "is_automatic")
    tags = pd.DataFrame(list(rows), columns=["contrast", "concept", "is_automatic"])
    tags = tags.astype({"contrast": str, "concept": str, "is_automatic": bool})
    return tags[tags["contrast"].isin(names)].reset_index(drop=True)


def ontology_above(apps, keys):
    concepts, found = apps.get_model("library", "Concept").objects.prefetch_related("parents"), {}
    while keys := set(keys) - found.keys():
        level, keys = concepts.filter(key__in=keys), []
        for row in level:
            parents = [parent.key for parent in row.parents.all()]
            found[row.key] = (row.key, row.id, row.name, row.category, "\t".join(parents))
            keys += parents
    columns = ["key", "id", "name", "category", "parents"]
    return pd.DataFrame(list(found.values()), columns=columns).set_index("key")


def kept_pairs(apps, search, names):
    """For the query's own organism. Other pairs are read from their library while it is there."""
    organism = search.organism
    shelves = apps.get_model("library", "Shelf").objects.filter(library__pack=None, organism=organism)
    library = Library([ContrastIndex.open(storage.path(shelf.file)) for shelf in shelves])
    genes = apps.get_model("catalog", "Gene").objects.filter(organism=organism)
    symbols = {tag: name or tag for tag, name in genes.values_list("systematic_name", "standard_name")}
    platform = pd.Index(search.platform or list(symbols))
    query = Contrast(pd.Series(dict(search.values)), platform, search.is_directed, organism.slug)
    tables, is_ranked = {}, {}
    for name in names[names.isin(library.names)][:MOST_PAIRS_KEPT]:
        shared = shared_genes(library, query, name).rename_axis(None)
        tables[f"pair.{name}"] = shared.assign(counterpart=shared["counterpart"].map(symbols))
        is_ranked[name] = library[name].is_ranked
    return tables | {"pairs": pd.Series(is_ranked, dtype=bool).to_frame("is_ranked")}


def migrate(apps, schema_editor):
    with storage.NewFiles() as files:
        for search in apps.get_model("searches", "Search").objects.filter(job__status="done"):
            job = search.job
            tables = storage.load(job.result_file)
            matches = tables["matches"].index
            others = tables.setdefault("others", tables["matches"][:0]).index
            seen, owned, links = access_of(apps, job)
            contrasts = described(apps, matches.append(others), seen, owned)
            tags = tags_of(apps, contrasts.index)
            tables |= {
                "contrasts": contrasts,
                "tags": tags,
                "ontology": ontology_above(apps, [*tags["concept"], *tables["concepts"].index]),
                "copies": pd.DataFrame(index=matches[:0]),
                "links": pd.Series(links, dtype=str).to_frame("link"),
                **kept_pairs(apps, search, matches[matches.isin(contrasts.index)]),
            }
            storage.discard(job.result_file)
            job.result_file = files.save("results", tables).name
            job.save(update_fields=["result_file"])


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0006_sharing"),
        ("jobs", "0003_sharing"),
        ("library", "0004_keep_dataset_names_private"),
        ("searches", "0002_dataset_name"),
    ]

    operations = [migrations.RunPython(migrate)]
