"""The reader for MASC with word senses, as Yuan and others (2016) published it.

Crowd workers labelled it with senses of the New Oxford American Dictionary, and `manual_map.txt`
maps some of those to one or more WordNet keys.
"""

import tarfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from defusedxml import ElementTree

from spacy_san_wsd.corpora.corpus import Corpus, CorpusBuilder, Word
from spacy_san_wsd.corpora.tags import OTHER, TAG_OF_NAME
from spacy_san_wsd.errors import MissingDataError
from spacy_san_wsd.thesaurus.parts_of_speech import POS_OF_KEY_TYPE

SENSE_MAP = "manual_map.txt"
HELD_OUT_EVERY = 4
_SENTENCE_BREAKS = ("SENTENCE_BREAK", "PARAGRAPH_BREAK")


def is_held_out(document_id: str) -> bool:
    """A fixed quarter of the documents is for reporting, and never for fitting."""
    return zlib.crc32(document_id.encode()) % HELD_OUT_EVERY == 0


def read_masc(location: Path) -> Corpus:
    """From a clone of its repository, or a tar file of one. Only labelled words have tags."""
    try:
        files = dict(_files(location))
    except (OSError, EOFError, tarfile.TarError, zlib.error):
        files = {}
    map_name = next((name for name in files if name.endswith(SENSE_MAP)), None)
    if map_name is None:
        raise MissingDataError(
            f"No {SENSE_MAP} can be read from {location}. Give a clone of "
            "https://github.com/google-research-datasets/word_sense_disambigation_corpora."
        )
    rows = (line.split("\t") for line in files[map_name].decode().splitlines())
    keys_of = {sense: list(_keys(listed)) for sense, listed in rows}
    prefix, builder = map_name.removesuffix(SENSE_MAP) + "masc/", CorpusBuilder()
    for name in sorted(files):
        if name.startswith(prefix) and name.endswith(".xml"):
            builder.start_document(name.removeprefix(prefix).removesuffix(".xml"))
            sentence: list[Word] = []
            for element in ElementTree.fromstring(files[name]):
                if element.get("break_level") in _SENTENCE_BREAKS:
                    builder.add_sentence(sentence)
                    sentence = []
                if element.get("text").strip():
                    sentence.append(_word(element.attrib, keys_of))
            builder.add_sentence(sentence)
    return builder.build()


def _files(location: Path) -> Iterator[tuple[str, bytes]]:
    if location.is_dir():
        for file in (*location.glob(SENSE_MAP), *location.glob("masc/**/*.xml")):
            yield file.relative_to(location).as_posix(), file.read_bytes()
        return
    with tarfile.open(location) as archive:
        for member in archive:
            if stream := archive.extractfile(member):
                yield member.name, stream.read()


def _keys(listed: str) -> Iterator[str]:
    """Two keys of one lemma may be joined, as in be%2:42:04::;2:42:03::."""
    for key in listed.split(","):
        lemma, _, places = key.partition("%")
        yield from (f"{lemma}%{place}" for place in places.split(";"))


def _word(given: Mapping[str, str], keys_of: Mapping[str, list[str]]) -> Word:
    """The map also lists the keys of a sense's other lemmas, which are left out."""
    lemma, tag = (
        given.get("lemma", "").lower().replace(" ", "_"),
        TAG_OF_NAME.get(given.get("pos", "")),
    )
    keys = [
        key
        for key in keys_of.get(given.get("sense", ""), ())
        if key.startswith(f"{lemma}%") and POS_OF_KEY_TYPE[key[len(lemma) + 1]] == tag
    ]
    if tag is None or not keys:
        return Word(given["text"], "", OTHER, "")
    return Word(given["text"], lemma, tag, " ".join(keys))
