"""From the `thesaurus` setting to its arrays, by way of the cache."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from spacy_san_wsd.errors import InputError, MissingDataError
from spacy_san_wsd.storage.cache import cache_folder, cached, files_hash, read_entry
from spacy_san_wsd.storage.nltk_data import find_corpus, read_licence
from spacy_san_wsd.thesaurus.readers.lmf import (
    has_identifiers,
    lmf_notice,
    read_lexicon,
    thesaurus_of,
)
from spacy_san_wsd.thesaurus.readers.wndb import read_wndb, wndb_notice
from spacy_san_wsd.thesaurus.tables import Thesaurus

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
        return _load_lmf(path)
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


def load_notice(source: str) -> str:
    """What the thesaurus's licence asks to have on every copy."""
    location = find_corpus(source) if is_nltk_id(source) else Path(source).expanduser()
    if location.is_file() and not is_nltk_id(source):
        return lmf_notice(location)
    return read_licence(location) or wndb_notice(location)


def cached_thesauri() -> Iterator[tuple[Path, Thesaurus]]:
    for path in sorted(cache_folder().glob(f"{CACHE_NAME}-*/")):
        if thesaurus := read_entry(Thesaurus, path):
            yield path, thesaurus


def _load_lmf(path: Path) -> Thesaurus:
    contents = files_hash(path)

    def build() -> Thesaurus:
        lexicon = read_lexicon(path)
        if has_identifiers(lexicon):
            # Docs of format 1 hold such a file's own sense ids, and find their synsets in this.
            by_ids = partial(thesaurus_of, lexicon, path, use_identifiers=False)
            cached(Thesaurus, CACHE_NAME, (contents, "ids"), by_ids)
        return thesaurus_of(lexicon, path)

    return cached(Thesaurus, CACHE_NAME, contents, build)


def _load_wndb(location: Path, name: str) -> Thesaurus:
    inputs = (name, files_hash(location))
    return cached(Thesaurus, CACHE_NAME, inputs, lambda: read_wndb(location, name))
