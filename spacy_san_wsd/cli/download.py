"""`san-wsd download`."""

import logging
import sys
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
from spacy_san_wsd.storage.cache import cache_folder
from spacy_san_wsd.storage.nltk_data import find_corpus
from spacy_san_wsd.thesaurus.load import DEFAULT_THESAURUS, is_nltk_id

logger = logging.getLogger(__name__)

DOWNLOAD_FAILED = 3  # An exit status of its own lets a script turn to another source.


def download(
    method: Annotated[str, Option(help=METHOD_HELP)] = DEFAULT_METHOD,
    thesaurus: Annotated[str, Option(help=THESAURUS_HELP)] = DEFAULT_THESAURUS,
    extra_senses: ExtraSensesOption = None,
) -> None:
    """Get the data that a method needs, and build its tables."""
    from spacy.tokens import Doc

    from spacy_san_wsd.texts.loading import blank_model, load_pipeline

    chosen = method_named(method)
    for data_id in [thesaurus, "semcor"] if is_nltk_id(thesaurus) else ["semcor"]:
        _get_corpus(data_id)
    if hasattr(chosen, "download"):
        chosen.download()
    config = component_config(method, thesaurus, extra_senses)
    nlp, _ = load_pipeline(blank_model(thesaurus), config)
    # A table that is built on first use is built now.
    words = ["river", "banks"]
    nlp(Doc(nlp.vocab, words, tags=["NN", "NNS"], pos=["NOUN"] * 2, sent_starts=[True, False]))
    logger.info("%s is ready, with its tables in %s", method, cache_folder())


def _get_corpus(data_id: str) -> None:
    try:
        logger.info("Found %s in %s", data_id, find_corpus(data_id).parent)
    except MissingDataError:
        import nltk

        try:
            nltk.download(data_id, raise_on_error=True, print_error_to=sys.stderr)
        except (OSError, ValueError) as error:
            logger.error(
                "Error: NLTK could not download %r (%s). Check the name and the network, or put "
                "a copy in a folder `corpora` and name the folder above that in NLTK_DATA.",
                data_id,
                error,
            )
            sys.exit(DOWNLOAD_FAILED)
