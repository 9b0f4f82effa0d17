"""Tables of miRNA targets, however they are laid out and named."""

import pytest

from sigatlas.core.io.files import InputFile
from sigatlas.core.mona.targets import read_targets

ENRICHR = "upstream/MaayanLab/Enrichr-Viz-Appyter/Enrichr-Processed-Library-Storage/Annealing"


@pytest.mark.parametrize(
    "text",
    [
        "miR-1\t\tTP53\tMYC\t\nmiR-2\t\tEGFR\t\n",
        "miR-1\tfrom a screen\tTP53\tMYC\nmiR-2\tna\tEGFR\n",
        "miR-1,TP53,MYC\nmiR-2,EGFR\n",
        "miR-1\tTP53, MYC\nmiR-2\tEGFR\n",
        'miRNA,targets\nmiR-1,"TP53,MYC"\nmiR-2,EGFR\n',
        "miRNA\tTarget gene\tMethod\nmiR-1\tTP53;MYC\tCLIP\nmiR-2\tEGFR\tCLIP\n",
        "miR-1\t\tTP53,1.0\tMYC,1.0\nmiR-2\t\tEGFR,1.0\n",
        "miR-1\tTP53\t95\nmiR-1\tMYC\t80\nmiR-2\tEGFR\t70\n",
        "TP53\tmiR-1\nMYC\tmiR-1\nEGFR\tmiR-2\n",
    ],
)
def test_every_target_is_read(text):
    targets = read_targets(InputFile("targets.txt", text.encode()))
    assert list(targets.items()) == [("miR-1", "TP53"), ("miR-1", "MYC"), ("miR-2", "EGFR")]


def test_mirtarbase_under_its_own_name(reference_data):
    path = reference_data / ENRICHR / "Annealed-Libraries" / "miRTarBase_2017.txt"
    rows = [line.split() for line in path.read_text().splitlines() if line.strip()]
    expected = {(mirna, gene) for mirna, *genes in rows for gene in genes}
    assert set(read_targets(InputFile.at(path)).items()) == expected
