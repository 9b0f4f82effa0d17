"""Earlier work gets the sources that its keys still show, and loses sharing that they forbid."""

from django.db import migrations

# A table, the way to its sharing, and the ways to its sources'. Each follows what it is made from.
MADE_FROM = [
    ("analyses.Analysis", "job__sharing", ["reading__dataset", "mlmodel", "gene_sets"]),
    ("analyses.Heatmap", "job__sharing", ["mlmodel"]),
    ("searches.Search", "job__sharing", ["analysis__job"]),
    ("library.Contrast", "library__sharing", ["analysis__job"]),
]
REVOKED = "revoked"


def link_used(work, source, path, opened):
    if source.with_lab and work.owner_id:
        return ""
    if source.link in opened:
        return source.link
    # A visitor can only have reached a member's dataset through a link.
    return REVOKED if work.visitor and path == "reading__dataset" else ""


def migrate(apps, schema_editor):
    sharings = apps.get_model("access", "Sharing").objects.in_bulk()
    sources = apps.get_model("access", "Source").objects
    for table, own, paths in MADE_FROM:
        is_job = own == "job__sharing"
        for path in paths:
            columns = own, f"{path}__sharing", *(["job__links"] if is_job else [])
            for work, source, *opened in apps.get_model(table).objects.values_list(*columns):
                if not (work and source):
                    continue
                work, source = sharings[work], sharings[source]
                direct = source, link_used(work, source, path, opened[0] if is_job else [])
                inherited = [(row.source, row.link) for row in sources.filter(work=source)]
                for other, link in [direct, *inherited]:
                    if (other.owner_id, other.visitor) != (work.owner_id, work.visitor):
                        # One contrast's link must not close the rest of its library.
                        sources.get_or_create(work=work, source=other, link=link if is_job else "")
    for row in sources.all():
        work = sharings[row.work_id]
        work.link, work.with_lab = None, work.with_lab and not row.link
        work.save()


class Migration(migrations.Migration):
    dependencies = [
        ("access", "0002_sources"),
        ("accounts", "0001_keep_earlier_work"),
        ("analyses", "0006_require_an_organism"),
        ("library", "0002_sharing"),
        ("searches", "0001_initial"),
    ]

    operations = [migrations.RunPython(migrate)]
