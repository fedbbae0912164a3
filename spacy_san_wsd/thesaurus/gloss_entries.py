"""Which entry a word of a gloss stands for, with no tagger and no sense counts."""

from collections.abc import Sequence

import numpy as np

from spacy_san_wsd.storage.arrays import Ints, Ragged
from spacy_san_wsd.thesaurus.forms import entries_in_any_pos
from spacy_san_wsd.thesaurus.glosses import FUNCTION_WORDS, tokenise
from spacy_san_wsd.thesaurus.tables import Thesaurus


def likeliest_entries(thesaurus: Thesaurus, forms: Sequence[str]) -> Ints:
    """Each form's entry with the most senses, as common words have more. -1 if it has none."""
    polysemy = thesaurus.entries.senses.lengths().tolist()

    def likeliest(form: str) -> int:
        return max(entries_in_any_pos(thesaurus, form), key=polysemy.__getitem__, default=-1)

    return np.array([-1 if form in FUNCTION_WORDS else likeliest(form) for form in forms], np.int32)


def definition_entries(thesaurus: Thesaurus, synsets: range) -> Ragged:
    """The distinct entries in each synset's definition."""
    forms, definitions = tokenise([thesaurus.synsets.definitions[synset] for synset in synsets])
    return distinct_in_rows(definitions, likeliest_entries(thesaurus, forms))


def distinct_in_rows(rows: Ragged, codes: Ints) -> Ragged:
    """Each row's values as their codes, sorted, with no repeat and no -1."""
    values = codes[rows.values]
    width = int(codes.max(initial=0)) + 1
    owners, values = np.divmod(np.unique((rows.owners() * width + values)[values >= 0]), width)
    return Ragged.grouped(owners, values.astype(np.int32), len(rows))
