"""Whether the pathways found in a signature changed themselves."""

import pandas as pd

from sigatlas.core.enrichment.overlap import enrich_each
from sigatlas.core.genes.sets import GeneSets
from sigatlas.core.signatures.activity import partial_activities
from sigatlas.core.signatures.extraction import Signatures
from sigatlas.core.signatures.parts import Parts, member_columns
from sigatlas.core.stats.adjustment import SIGNIFICANCE
from sigatlas.core.stats.differential import DifferenceTest


def pathway_parts(signatures: Signatures, sets: GeneSets) -> Parts:
    """The genes that each signature shares with each set that is enriched in it.

    Rows are indexed by (`signature`, `set`), with `collection`, `shared`, `set_size` and
    `enrichment_q`. The sets must be over the signatures' genes.
    """
    enriched = enrich_each(signatures.sets, sets)
    enriched = enriched[enriched["q"] <= SIGNIFICANCE]
    owner = signatures.names.get_indexer(pd.Index(enriched["query"]))
    enriched = enriched.assign(owner=owner).sort_values("owner", kind="stable")

    belongs = sets.members[sets.names.get_indexer(pd.Index(enriched["set"]))].astype(bool)
    starts = enriched["owner"].searchsorted(range(len(signatures.names) + 1))
    counted = [
        belongs[starts[row] : starts[row + 1]].toarray()[:, columns]
        for row, columns in enumerate(member_columns(signatures))
    ]
    pairs = pd.MultiIndex.from_frame(enriched[["query", "set"]], names=["signature", "set"])
    evidence = enriched[["collection", "shared", "set_size"]].assign(enrichment_q=enriched["q"])
    return Parts(signatures, counted, evidence.set_axis(pairs))


def pathway_activation(
    signatures: Signatures,
    sets: GeneSets,
    scaled: pd.DataFrame,
    test: DifferenceTest,
    *,
    activities: pd.DataFrame,
) -> pd.DataFrame:
    """Test the activity of all `pathway_parts`.

    A signature can change through genes outside its best-known pathway, so enrichment alone
    does not show that the pathway moved.

    `activities` are those of all the model's signatures. Nested pathways are near copies
    of each other, and alone would make the moderated test far too sure of their variance.
    """
    parts = pathway_parts(signatures, sets)
    blocks = partial_activities(parts, test.design.columns_of(scaled))
    untested = [test.design.columns_of(activities).to_numpy()]
    tests = test.run_on_blocks(blocks, parts.table.index, untested=untested)
    return pd.concat([parts.table, tests], axis=1)
