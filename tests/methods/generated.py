"""Small random thesauri, each with a text in its words."""

import os
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import strategies as st

from tests.tiny import batch_of, synset, thesaurus_of

WORDS = "bank river money plant leaf water stone light sound field ox".split()  # noqa: SIM905
KINDS = ["hypernym", "hypernym", "instance_hypernym", "antonym", "mero_part", "derivation", "odd"]


@contextmanager
def scratch_cache():
    """Keeps the tables of throwaway thesauri out of the real cache."""
    with TemporaryDirectory() as folder, patch.dict(os.environ, SAN_WSD_CACHE=folder):
        yield


@st.composite
def thesauri_with_text(draw):
    size = draw(st.integers(2, 25))
    synsets = []
    for number in range(size):
        lemmas = draw(st.lists(st.sampled_from(WORDS), max_size=2, unique=True))
        definition = draw(st.lists(st.sampled_from([*WORDS, "the", "plants", "of"]), max_size=4))
        link = st.tuples(st.sampled_from(KINDS), st.integers(0, size - 1).map("s{}".format))
        names = " ".join([*lemmas, f"name{'x' * number}"])
        record = synset(f"s{number}", names, " ".join(definition), pos=0 if lemmas else number % 4)
        synsets.append(record._replace(relations=draw(st.lists(link, max_size=3))))
    thesaurus = thesaurus_of(*synsets)
    text = draw(st.lists(st.sampled_from([*WORDS, "name", "."]), min_size=4, max_size=14))
    return thesaurus, batch_of(thesaurus, " ".join(text))
