"""Whether the pathways found in a signature changed themselves."""

import pandas as pd

from sigatlas.core.enrichment.overlap import enrich_each
from sigatlas.core.genes.sets import GeneSets
from sigatlas.core.signatures.activity import member_columns, partial_activities
from sigatlas.core.signatures.extraction import Signatures
from sigatlas.core.stats.adjustment import SIGNIFICANCE
from sigatlas.core.stats.differential import DifferenceTest


def pathway_activation(
    signatures: Signatures,
    sets: GeneSets,
    scaled: pd.DataFrame,
    test: DifferenceTest,
    *,
    activities: pd.DataFrame,
) -> pd.DataFrame:
    """Test the activity of the genes that each signature shares with each set enriched in it.

    A signature can change through genes outside its best-known pathway, so enrichment alone
    does not show that the pathway moved. Rows are indexed by (`signature`, `set`) and hold
    `collection`, `shared`, `set_size`, `enrichment_q` and the test's columns.

    `activities` are those of all the model's signatures. Nested pathways are near copies
    of each other, and alone would make the moderated test far too sure of their variance.
    """
    enriched = enrich_each(signatures.sets, sets)
    enriched = enriched[enriched["q"] <= SIGNIFICANCE]
    owner = signatures.names.get_indexer(pd.Index(enriched["query"]))
    enriched = enriched.assign(owner=owner).sort_values("owner", kind="stable")

    belongs = sets.members[sets.names.get_indexer(pd.Index(enriched["set"]))].astype(bool)
    starts = enriched["owner"].searchsorted(range(len(signatures.names) + 1))
    parts = [
        belongs[starts[row] : starts[row + 1]].toarray()[:, columns]
        for row, columns in enumerate(member_columns(signatures))
    ]
    pairs = pd.MultiIndex.from_frame(enriched[["query", "set"]], names=["signature", "set"])
    evidence = enriched[["collection", "shared", "set_size"]].assign(enrichment_q=enriched["q"])
    blocks = partial_activities(signatures, test.design.columns_of(scaled), parts)
    tests = test.run_on_blocks(
        blocks, pairs, untested=[test.design.columns_of(activities).to_numpy()]
    )
    return pd.concat([evidence.set_axis(pairs), tests], axis=1)
