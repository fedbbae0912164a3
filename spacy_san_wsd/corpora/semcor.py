"""The reader for SemCor 3.0 as NLTK ships it."""

from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from spacy_san_wsd.corpora.corpus import Corpus, CorpusBuilder, Word
from spacy_san_wsd.corpora.tags import OTHER, PUNCTUATION, TAG_OF_PENN
from spacy_san_wsd.errors import InputError
from spacy_san_wsd.storage.cache import cached, files_hash
from spacy_san_wsd.storage.nltk_data import find_corpus, open_folder

# brown1 and brown2 label all content words, and brownv only verbs.
PARTS = ("brown1", "brown2", "brownv")


def load_semcor() -> Corpus:
    location = find_corpus("semcor")
    return cached(Corpus, "semcor", files_hash(location), lambda: read_semcor(location))


def read_semcor(location: Path) -> Corpus:
    """Document ids are like `brown1/br-a01`.

    SemCor labels a name with the sense of "person", "group" or "location". Such a word keeps that
    label here but has no lemma, since it is no use of those words.
    """
    builder = CorpusBuilder()
    parse_word = cache(_parse_word)  # Each line is one word, and most lines repeat.
    with open_folder(location) as folder:
        try:
            for part in PARTS:
                files = folder / part / "tagfiles"
                for name in sorted(file.name for file in files.iterdir()):
                    builder.start_document(f"{part}/{name.removesuffix('.xml')}")
                    for sentence in (files / name).read_text(encoding="utf-8").split("<s ")[1:]:
                        lines = sentence.partition("</s>")[0].splitlines()[1:]
                        builder.add_sentence(list(map(parse_word, lines)))
        except (OSError, ValueError, ElementTree.ParseError) as error:
            raise InputError(
                f"{location} is not a whole SemCor ({error!r}). Delete it and run: san-wsd download"
            ) from error
    return builder.build()


def _parse_word(line: str) -> Word:
    element = ElementTree.fromstring(line)
    text = (element.text or "").replace("_", " ")
    if element.tag == "punc":
        return Word(text, "", PUNCTUATION, "")
    lemma, places = element.get("lemma", ""), element.get("lexsn")
    keys = " ".join(f"{lemma}%{place}" for place in places.split(";")) if places else ""
    tag = TAG_OF_PENN.get(element.get("pos", "").partition("|")[0], OTHER)
    return Word(text, "" if "pn" in element.attrib else lemma, tag, keys)
