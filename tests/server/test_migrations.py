import subprocess
import sys

from tests.support.server import environment

BEFORE_PACKS = """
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
"""


def test_data_from_before_packs_gets_a_pack_and_a_score(tmp_path):
    def run(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.check_output(command, env=environment(tmp_path), text=True)

    run("-c", BEFORE_PACKS)
    # With no gene sets, the score is the coherence.
    assert run("-m", "sigatlas", "model", "list").split()[-2:] == ["ecoli-adage", "0.182"]
