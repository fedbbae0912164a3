"""The reader for the all-words format of Raganato, Camacho-Collados and Navigli (2017)."""

from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from spacy_san_wsd.corpora.corpus import Corpus, CorpusBuilder, Word
from spacy_san_wsd.corpora.tags import OTHER, TAG_OF_NAME
from spacy_san_wsd.errors import InputError


def read_evaluation_xml(path: Path) -> Corpus:
    """Each word's label is its instance id, or empty if it is not to be answered."""
    try:
        root = ElementTree.parse(path).getroot()
    except (OSError, ParseError, DefusedXmlException) as error:
        raise InputError(f"Cannot read {path} as evaluation XML: {error}") from error
    builder = CorpusBuilder()
    for text in root.iter("text"):
        builder.start_document(text.get("id", ""))
        for sentence in text.iter("sentence"):
            builder.add_sentence([_word(element) for element in sentence])
    return builder.build()


def _word(element: Element) -> Word:
    return Word(
        element.text or "",
        element.get("lemma", ""),
        TAG_OF_NAME.get(element.get("pos", ""), OTHER),
        element.get("id", "") if element.tag == "instance" else "",
    )
