"""The reader for the all-words format of Raganato, Camacho-Collados and Navigli (2017)."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from spacy_san_wsd.corpora.corpus import Corpus, CorpusBuilder, Word
from spacy_san_wsd.corpora.tags import OTHER, TAG_OF_NAME, TAG_OF_PENN
from spacy_san_wsd.errors import InputError

Text = tuple[str, list[list[Word]]]  # A document's id and its sentences.

# The elements allowed at each depth.
_NESTING = (("corpus",), ("text",), ("sentence",), ("wf", "instance"))
# Later sets in this format use Universal Dependencies tags, which add these.
_UNIVERSAL_TAGS = {
    "PROPN": "NOUN",
    "AUX": "VERB",
    "CCONJ": "CONJ",
    "SCONJ": "ADP",
    "PART": "PRT",
    "PUNCT": ".",
}
_TAGS = TAG_OF_PENN | TAG_OF_NAME | {ud: TAG_OF_NAME[tag] for ud, tag in _UNIVERSAL_TAGS.items()}


def read_evaluation_xml(path: Path) -> Corpus:
    """Each word's label is its instance id, or empty if it is not to be answered."""
    return corpus_of(read_texts(path, str(path)))


def corpus_of(texts: Iterable[Text]) -> Corpus:
    builder = CorpusBuilder()
    for text_id, sentences in texts:
        builder.start_document(text_id)
        for sentence in sentences:
            builder.add_sentence(sentence)
    return builder.build()


def read_texts(source: Path | IO[bytes] | IO[str], name: str) -> Iterator[Text]:
    """One `<text>` at a time, so that a large file is never in memory."""
    try:
        yield from _texts(source)
    except DefusedXmlException:
        raise InputError(
            f"{name} declares an XML entity, which is never expanded. Write its text in place."
        ) from None
    except (ParseError, UnicodeError) as error:
        raise InputError(
            f"{name} is not well-formed XML: {error}. Mend it there, or if it is not in the "
            "encoding that it declares, give `annotate` the right one with --encoding."
        ) from None
    except (OSError, ValueError, LookupError) as error:
        raise InputError(f"Cannot read {name} as evaluation XML: {error}") from None


def _texts(source: Path | IO[bytes] | IO[str]) -> Iterator[Text]:
    ancestors: list[Element] = []
    seen: set[str] = set()
    number = 0
    for event, element in ElementTree.iterparse(source, events=("start", "end")):
        if event == "start":
            _check_place(element, ancestors)
            ancestors.append(element)
            continue
        ancestors.pop()
        if element.tag == "text":
            _check_no_loose_words(element)
            sentences = [[_word(word, seen) for word in sentence] for sentence in element]
            yield element.get("id") or f"d{number:03}", sentences
            number += 1
            ancestors[0].remove(element)


def _check_place(element: Element, ancestors: list[Element]) -> None:
    depth = len(ancestors)
    if depth < len(_NESTING) and element.tag in _NESTING[depth]:
        return
    place = "at the top"
    if ancestors:
        place = f"in <{ancestors[-1].tag}> {ancestors[-1].get('id', '')}".rstrip()
    raise ValueError(
        f"found <{element.tag}> {place}. The format nests <corpus>, <text>, <sentence>, "
        "and then <wf> or <instance>."
    )


def _check_no_loose_words(text: Element) -> None:
    for parent in (text, *text):
        for loose in (parent.text, *(child.tail for child in parent)):
            if loose and not loose.isspace():
                place = f"<{parent.tag}> {parent.get('id', '')}".rstrip()
                raise ValueError(
                    f"{loose.strip()[:40]!r} lies loose in {place}. This is not evaluation XML "
                    "unless each word is in a <wf> or an <instance>."
                )


def _word(element: Element, seen: set[str]) -> Word:
    text = " ".join((element.text or "").split())
    lemma, pos = element.get("lemma", "").strip(), element.get("pos", "").strip().upper()
    if element.tag == "wf":
        return Word(text or lemma or "_", lemma, _TAGS.get(pos, OTHER), "")
    label = element.get("id", "").strip()
    if len(label.split()) != 1:
        raise ValueError(f"the <instance> {text!r} needs an id with no spaces in it.")
    if label in seen:
        raise ValueError(f"two instances have the id {label}. Give each its own.")
    if pos not in _TAGS:
        raise ValueError(f"the instance {label} has pos={pos!r}. Use NOUN, VERB, ADJ or ADV.")
    seen.add(label)
    return Word(text or lemma or "_", lemma, _TAGS[pos], label)
