"""`san-wsd download`."""

import logging
import os
import sys
from contextlib import suppress
from typing import Annotated

from typer import Option

from spacy_san_wsd.cli.options import (
    METHOD_HELP,
    THESAURUS_HELP,
    ExtraSensesOption,
    component_config,
)
from spacy_san_wsd.errors import MissingDataError
from spacy_san_wsd.methods.names import DEFAULT_METHOD, method_named
from spacy_san_wsd.storage.cache import cache_folder, remove_entry, stale_entries
from spacy_san_wsd.storage.nltk_data import find_corpus, named_folders
from spacy_san_wsd.thesaurus.load import DEFAULT_THESAURUS, cached_thesauri, is_nltk_id

logger = logging.getLogger(__name__)

DOWNLOAD_FAILED = 3  # An exit status of its own lets a script turn to another source.


def download(
    method: Annotated[str, Option(help=METHOD_HELP)] = DEFAULT_METHOD,
    thesaurus: Annotated[str, Option(help=THESAURUS_HELP)] = DEFAULT_THESAURUS,
    extra_senses: ExtraSensesOption = None,
) -> None:
    """Get the data that a method needs, and build its tables."""
    from spacy.tokens import Doc

    from spacy_san_wsd.bulk.loading import BLANK_MODEL, load_pipeline

    chosen = method_named(method)
    # NLTK's reader of any other wordnet, which `to_nltk` uses, opens WordNet 3.0 too.
    wordnets = dict.fromkeys([thesaurus, DEFAULT_THESAURUS] if is_nltk_id(thesaurus) else [])
    for data_id in [*wordnets, "semcor"]:
        _get_corpus(data_id)
    if hasattr(chosen, "download"):
        chosen.download()
    config = component_config(method, thesaurus, extra_senses)
    nlp, _ = load_pipeline(BLANK_MODEL, config)
    # A table that is built on first use is built now.
    words = ["river", "banks"]
    nlp(Doc(nlp.vocab, words, tags=["NN", "NNS"], pos=["NOUN"] * 2, sent_starts=[True, False]))
    _remove_stale_tables()
    logger.info("%s is ready, with its tables in %s", method, cache_folder())


def _get_corpus(data_id: str) -> None:
    try:
        logger.info("Found %s in %s", data_id, find_corpus(data_id).parent)
    except MissingDataError:
        import nltk

        try:
            nltk.download(data_id, _named_folder(), raise_on_error=True, print_error_to=sys.stderr)
        except (OSError, ValueError) as error:
            logger.error(
                "Error: NLTK could not download %r (%s). If you cannot mend that, put a copy "
                "in a folder `corpora` and name the folder above that in NLTK_DATA.",
                data_id,
                error,
            )
            sys.exit(DOWNLOAD_FAILED)


def _named_folder() -> str | None:
    """The first folder of NLTK_DATA that can be written. NLTK would skip one that is not there."""
    for folder in named_folders():
        with suppress(OSError):
            # NLTK refuses a folder that the group can write, as a umask of 002 would leave it.
            folder.mkdir(0o755, parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                return str(folder)
    return None


def _remove_stale_tables() -> None:
    """Annotated docs find their thesaurus in the cache, so its only copy stays."""
    stale, thesauri = list(stale_entries()), dict(cached_thesauri())
    kept = {thesaurus.identity for path, thesaurus in thesauri.items() if path not in stale}
    for path in stale:
        if path in thesauri and thesauri[path].identity not in kept:
            kept.add(thesauri[path].identity)
        else:
            remove_entry(path)
