import subprocess
import sys

from tests.support.server import environment

FROM_THE_FIRST_TABLES = """
from sigatlas.server.startup import set_up_django
set_up_django()
import sigatlas
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from sigatlas.server import storage

get = MigrationExecutor(connection).migrate([("catalog", "0001_initial")]).apps.get_model
pack = sigatlas.load_pack("ecoli")
save = lambda table: storage.save("matrices", {"matrix": table}).name
organism = get("catalog", "Organism").objects.create(slug="escherichia-coli", taxonomy_id=1)
compendium = organism.compendia.create(slug="precise", expression_file=save(pack.expression))
compendium.mlmodels.create(slug="ecoli-adage", weights_file=save(pack.weights["ecoli-adage"]))

executor = MigrationExecutor(connection)
before = [("catalog", "0005_multi_omics_studies"), ("jobs", "0002_parts")]
before += [("library", "0001_initial")]
get = executor.migrate(before).apps.get_model
dataset = get("datasets", "Dataset").objects.create(name="mine", edits={"z": {}, "a": {}})
job = get("jobs", "Job").objects.create(kind="reading")
get("datasets", "Reading").objects.create(job=job, dataset=dataset, choices={}, checksums={})
get("jobs", "Job").objects.create(kind="search")
get("library", "Library").objects.create(slug="mine")

from sigatlas.cli.database import open_database
open_database()
from django.apps import apps
from sigatlas.server.access import models, privacy, viewer

print(round(apps.get_model("catalog.MLModel").objects.get().score, 3))
print(*apps.get_model("datasets.Dataset").objects.get().edits)
for name in ("first", "second"):
    with viewer.viewing_as(viewer.Viewer(models.User.objects.create_superuser(name, "x"))):
        kinds = "datasets.Dataset", "jobs.Job", "library.Library", "catalog.MLModel"
        print(*(privacy.visible(apps.get_model(kind).objects.all()).count() for kind in kinds))
"""


def test_early_data_gets_a_pack_a_score_and_an_owner(tmp_path):
    command = [sys.executable, "-c", FROM_THE_FIRST_TABLES]
    printed = subprocess.check_output(command, env=environment(tmp_path), text=True)
    # With no gene sets, the score is the coherence (0.182) times the coverage (0.56).
    assert printed.splitlines() == ["0.102", "z a", "1 2 1 1", "0 0 0 1"]
