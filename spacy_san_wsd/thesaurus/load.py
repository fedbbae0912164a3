"""From the `thesaurus` setting to its arrays, by way of the cache."""

import re
from pathlib import Path

from spacy_san_wsd.errors import InputError, MissingDataError
from spacy_san_wsd.storage.cache import cached, files_hash
from spacy_san_wsd.storage.nltk_data import find_corpus
from spacy_san_wsd.thesaurus.lmf import read_lmf
from spacy_san_wsd.thesaurus.tables import Thesaurus
from spacy_san_wsd.thesaurus.wndb import read_wndb

DEFAULT_THESAURUS = "wordnet"
CACHE_NAME = "thesaurus"


def is_nltk_id(source: str) -> bool:
    """A bare name is an NLTK data id, unless it names a file or folder. The default always is."""
    if source == DEFAULT_THESAURUS:
        return True
    return re.fullmatch(r"[\w-]+", source) is not None and not Path(source).exists()


def load_thesaurus(source: str = DEFAULT_THESAURUS) -> Thesaurus:
    """`source` is an NLTK data id, a WordNet database folder or a WN-LMF file."""
    if is_nltk_id(source):
        return _load_wndb(find_corpus(source), source)
    path = Path(source).expanduser().absolute()
    if path.is_file():
        return cached(Thesaurus, CACHE_NAME, files_hash(path), lambda: read_lmf(path))
    if not path.exists():
        raise MissingDataError(
            f"There is no thesaurus at {source}. "
            "Give an NLTK data id, a WordNet database folder or a WN-LMF file."
        )
    if not (path / "data.noun").is_file():
        raise InputError(
            f"{source} is not a WordNet database. Give the folder that holds data.noun, "
            "which is `dict` in Princeton's download."
        )
    return _load_wndb(path, path.name)


def _load_wndb(location: Path, name: str) -> Thesaurus:
    inputs = (name, files_hash(location))
    return cached(Thesaurus, CACHE_NAME, inputs, lambda: read_wndb(location, name))
