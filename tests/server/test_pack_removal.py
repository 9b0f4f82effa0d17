"""What removing a pack says that it takes, and whose work it leaves."""

import pytest
from rest_framework.exceptions import PermissionDenied

from sigatlas.core.packs.registry import load_pack
from sigatlas.server.access.models import Sharing, User
from sigatlas.server.access.viewer import OPERATOR, viewing_as
from sigatlas.server.catalog.models import Organism, Pack
from sigatlas.server.library.models import Contrast, Library
from sigatlas.server.packs.genes import delete_unused_organisms
from sigatlas.server.packs.install import install
from sigatlas.server.packs.removal import PackRemoval


def test_the_preview_counts_ones_own_work_and_tells_nothing_of_anothers(people, fur_request):
    administrator = people["administrator"]
    administrator.post("analysis/", fur_request, 202)
    assert {"3 models", "1 analysis"} <= {*administrator.get("pack/ecoli/deletion/")["deleted"]}
    people["member"].get("pack/ecoli/deletion/", 403)

    people["member"].post("analysis/", fur_request, 202)
    assert administrator.get("pack/ecoli/deletion/")["deleted"] == []
    assert administrator.delete("pack/ecoli/?force=true").status_code == 403
    with viewing_as(OPERATOR), pytest.raises(PermissionDenied):
        PackRemoval(Pack.objects.get(name="ecoli")).remove(force=True)


def test_an_organism_outlives_its_pack_while_a_members_contrast_needs_its_genes(people):
    install(load_pack("saureus"))
    sharing = Sharing.objects.create(owner=User.objects.get(username="member"))
    contrast = Contrast.objects.filter(library__slug="saureus")[0]
    contrast.library = Library.objects.create(slug="mine", sharing=sharing)
    contrast.save()
    assert people["administrator"].delete("pack/saureus/").status_code == 204
    assert Contrast.objects.get(id=contrast.id).organism.genes.exists()
    contrast.delete()
    delete_unused_organisms()
    assert not Organism.objects.filter(id=contrast.organism_id).exists()
