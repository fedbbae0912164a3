"""The one learnt map: from a word in its sentence to the gloss of its sense."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from tqdm import tqdm

from spacy_san_wsd.methods.probabilities import softmax
from spacy_san_wsd.methods.san.encoder.encoding import BYTE_SCALE
from spacy_san_wsd.storage.arrays import Floats, Ints
from spacy_san_wsd.thesaurus.tables import Thesaurus

EPOCHS = 2
USES_IN_STEP = 512
LEARNING_RATE = 0.005
WARM_UP = 50  # Steps. It also keeps the map near zero for a thesaurus with few labelled uses.
SHARPNESS = 10
COUNT_WEIGHT = 0.7
COMMON_SENSE = 30  # A sense with more uses is sampled less, so that "be" does not set the map.


def learn_map(
    thesaurus: Thesaurus, uses: NDArray[np.int8], senses: Ints, glosses: Floats
) -> Floats:
    """Softmax regression by Adam: `use @ map @ gloss` is to be highest for the labelled sense."""
    counts = np.bincount(senses, minlength=len(thesaurus.senses))
    entries = thesaurus.senses.entry[senses]
    ambiguous = thesaurus.entries.senses.lengths()[entries] > 1
    random = np.random.RandomState(0)
    chances = ambiguous * np.sqrt(COMMON_SENSE / counts[senses])
    order = np.concatenate(
        [
            random.permutation(np.flatnonzero(random.rand(len(uses)) < chances))
            for _ in range(EPOCHS)
        ]
    )
    learnt, momentum, power = np.zeros((3, uses.shape[1], glosses.shape[1]), np.float32)
    for step, start in enumerate(tqdm(range(0, len(order), USES_IN_STEP), "Learning the map"), 1):
        chosen = order[start : start + USES_IN_STEP]
        inputs = uses[chosen] / np.float32(BYTE_SCALE)
        candidates = thesaurus.entries.senses.take(entries[chosen])
        owners, vectors = candidates.owners(), glosses[thesaurus.senses.synset[candidates.values]]
        right = candidates.values == senses[chosen][owners]
        # The counts take their share, less this very use, so the map learns only what they miss.
        logits = COUNT_WEIGHT * np.log(counts[candidates.values] - right + 0.5)
        logits += SHARPNESS * np.einsum("ij,ij->i", vectors, (inputs @ learnt)[owners])
        errors = (softmax(logits, candidates.offsets) - right).astype(np.float32)
        gradient = inputs.T @ (
            csr_array((errors, np.arange(len(errors)), candidates.offsets)) @ vectors
        )
        momentum += 0.1 * (gradient - momentum)
        power += 0.01 * (gradient**2 - power)
        rate = LEARNING_RATE * min(step / WARM_UP, 1) * (1 - start / len(order)) / (1 - 0.9**step)
        learnt -= rate * momentum / (np.sqrt(power / (1 - 0.99**step)) + 1e-8)
    return learnt
