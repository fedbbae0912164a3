"""From the `thesaurus` setting to its arrays, by way of the cache."""

from spacy_san_wsd.storage.cache import cached
from spacy_san_wsd.storage.nltk_data import files_hash, find_corpus
from spacy_san_wsd.thesaurus.tables import Thesaurus
from spacy_san_wsd.thesaurus.wndb import read_wndb

DEFAULT_THESAURUS = "wordnet"


def load_thesaurus(source: str = DEFAULT_THESAURUS) -> Thesaurus:
    location = find_corpus(source)
    inputs = (source, files_hash(location))
    return cached(Thesaurus, "thesaurus", inputs, lambda: read_wndb(location, source))
