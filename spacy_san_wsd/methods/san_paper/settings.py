"""The three spreading activation systems of the paper's Table 2."""

from dataclasses import dataclass

from spacy_san_wsd.methods.checks import check_choice, check_number
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san_paper.graph import Graph, gloss_graph, relation_graph
from spacy_san_wsd.methods.san_paper.scorer import NetworkScorer
from spacy_san_wsd.methods.san_paper.weights import WEIGHTINGS
from spacy_san_wsd.methods.well_fitting import WellFitting


@dataclass(frozen=True)
class _Spreading:
    threshold: float = 1e-8  # τ in equation 3. Words start at 1.
    weighting: str = "etf_inf"  # Or "none", which leaves every weight at 1 or -1.

    def __post_init__(self) -> None:
        # At 0 no node would ever fall inactive, and above 1 none would start.
        check_number("threshold", self.threshold, 1e-300, 1)
        check_choice("weighting", self.weighting, WEIGHTINGS)

    def _over(self, graph: Graph) -> WellFitting[NetworkScorer]:
        return WellFitting(
            NetworkScorer(graph, self.threshold, self.weighting), graph.thesaurus.senses.entry
        )


@dataclass(frozen=True)
class SanPaper(_Spreading):
    """Sections 3 and 4: senses, and all the relations between them."""

    def prepare(self, knowledge: Knowledge) -> WellFitting[NetworkScorer]:
        return self._over(relation_graph(knowledge.thesaurus))


@dataclass(frozen=True)
class SanGlosses(_Spreading):
    """Section 5.1's hybrid: relations, and gloss words with their senses."""

    def prepare(self, knowledge: Knowledge) -> WellFitting[NetworkScorer]:
        return self._over(gloss_graph(knowledge, with_relations=True))


@dataclass(frozen=True)
class VeronisIde(_Spreading):
    """Section 2.3, after Veronis and Ide (1990): gloss words and their senses alone."""

    weighting: str = "none"

    def prepare(self, knowledge: Knowledge) -> WellFitting[NetworkScorer]:
        return self._over(gloss_graph(knowledge, with_relations=False))
