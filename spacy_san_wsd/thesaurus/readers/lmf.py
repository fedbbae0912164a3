"""The reader for WN-LMF files, such as Open English WordNet."""

import gzip
import re
import tempfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO, Any

from defusedxml import ElementTree

from spacy_san_wsd.errors import InputError, MissingExtraError
from spacy_san_wsd.thesaurus.assemble import InflectionRecord, SenseRecord, SynsetRecord, assemble
from spacy_san_wsd.thesaurus.parts_of_speech import POS_OF_LETTER
from spacy_san_wsd.thesaurus.tables import Thesaurus

Element = Mapping[str, Any]

MAX_BYTES = 2**30  # Ten times Open English WordNet, unpacked.

_SENSE_KEY = re.compile(r"\S+%[1-5]:\d\d:\d\d:\S*:\d*")
_ADJECTIVE_MARKER = re.compile(r"\((?:a|p|ip)\)")
_ESCAPED_KEY = re.compile(r"(?:oewn|ewn)-(.+__[1-5]\.\d\d\.\d\d\..*)")


def read_lexicon(path: Path) -> Element:
    english = [lexicon for lexicon in _parse(path) if _is_english(lexicon)]
    if not english:
        raise InputError(f"{path} has no English lexicon, and san_wsd is for English only.")
    if len(english) != 1 or "extends" in english[0]:
        raise InputError(
            f"{path} must hold one whole lexicon, not an extension or a collection. "
            "To add senses to a thesaurus, use `extra_senses`."
        )
    return english[0]


def lmf_notice(path: Path) -> str:
    """A WN-LMF file names its licence and its makers in the lexicon's opening tag."""
    with _open(path) as source:
        for _, element in ElementTree.iterparse(source, events=("start",)):
            if element.tag == "Lexicon" and _is_english(element.attrib):
                fields = [(name.rpartition("}")[2], text) for name, text in element.items()]
                return "".join(f"{name}: {text}\n" for name, text in fields if text)
    return ""


def has_identifiers(lexicon: Element) -> bool:
    return any(_identifier(sense) for each in _entries(lexicon) for sense in each.get("senses", []))


def thesaurus_of(lexicon: Element, path: Path, *, use_identifiers: bool = True) -> Thesaurus:
    ids = Counter(sense["id"] for entry in _entries(lexicon) for sense in entry.get("senses", []))
    ids.update(synset["id"] for synset in lexicon.get("synsets", []))
    if repeated := [name for name, uses in ids.items() if uses > 1]:
        raise InputError(f"{path} uses the id {repeated[0]!r} twice. Check it with `wn validate`.")
    try:
        records = list(_synset_records(lexicon, use_identifiers))
    except KeyError as error:
        raise InputError(
            f"{path} refers to {error}, which it does not define. Check it with `wn validate`."
        ) from None
    if not records:
        raise InputError(f"{path} has no nouns, verbs, adjectives or adverbs. Give another file.")
    name = f"{lexicon['id']}-{lexicon['version']}"
    return assemble(name, records, list(_inflections(lexicon)))


def _is_english(lexicon: Element) -> bool:
    return lexicon["language"].partition("-")[0].lower() in ("en", "eng")


def _open(path: Path) -> IO[str]:
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    return opener(path, "rt", encoding="utf-8-sig")


def _parse(path: Path) -> list[Any]:
    try:
        from wn import lmf
    except ImportError:
        raise MissingExtraError.of("lmf", f"Reading {path.name} as WN-LMF") from None
    # `wn` reads only a plain file with no byte-order mark.
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "lexicon.xml")
        try:
            with _open(path) as source:
                plain.write_text(source.read(MAX_BYTES), encoding="utf-8")
                if source.read(1):
                    raise ValueError("it is over 1 GiB")
            return list(lmf.load(plain, progress_handler=None)["lexicons"])
        except (OSError, EOFError, ValueError, AssertionError, zlib.error, lmf.LMFError) as error:
            raise InputError(
                f"Cannot read {path} as WN-LMF: {error.__cause__ or error!r}. "
                "Give a UTF-8 .xml or .xml.gz file that `wn validate` accepts."
            ) from error


def sense_key(sense_id: str, written: str) -> str:
    """Open English WordNet's ids are escaped sense keys. Any other id stands as it is."""
    match = _ESCAPED_KEY.fullmatch(sense_id)
    if match is None:
        return sense_id
    # Editions escape the lemma in different ways, but a key's lemma is just the written form.
    place = match[1].rpartition("__")[2].replace(".", ":").replace("-sp-", "_")
    return f"{written.lower()}%{place}"


def _identifier(sense: Element) -> str:
    """The sense key in `dc:identifier`, where the Open Multilingual Wordnet keeps it."""
    given = (sense.get("meta") or {}).get("identifier", "")
    return _ADJECTIVE_MARKER.sub("", given).lower() if _SENSE_KEY.fullmatch(given) else ""


def _entries(lexicon: Element) -> list[Element]:
    entries = lexicon.get("entries", [])
    return [entry for entry in entries if entry["lemma"]["partOfSpeech"] in POS_OF_LETTER]


def _ranked_senses(
    lexicon: Element, use_identifiers: bool
) -> Iterator[tuple[Element, SenseRecord, int]]:
    """Each sense with its record and its part of speech."""
    for entry in _entries(lexicon):
        written = entry["lemma"]["writtenForm"].replace(" ", "_")
        # "Crane" and "crane" are separate entries. Unless `n` orders them, the name comes last.
        offset = 0 if written.islower() else 1000
        for place, sense in enumerate(entry.get("senses", []), 1):
            uses = sum(count["value"] for count in sense.get("counts", []))
            rank = sense.get("n") or offset + place
            key = (use_identifiers and _identifier(sense)) or sense_key(sense["id"], written)
            record = SenseRecord(key, written, rank, uses)
            yield (
                {**sense, "entry": entry["id"]},
                record,
                POS_OF_LETTER[entry["lemma"]["partOfSpeech"]],
            )


def _synset_records(lexicon: Element, use_identifiers: bool) -> Iterator[SynsetRecord]:
    synsets = {synset["id"]: synset for synset in lexicon.get("synsets", [])}
    # A relation's target may be a synset or a sense.
    synset_of = {synset_id: synset_id for synset_id in synsets}
    for entry in lexicon.get("entries", []):
        synset_of.update((s["id"], synset_of[s["synset"]]) for s in entry.get("senses", []))
    members, pos_of = defaultdict(list), {}
    for sense, record, pos in _ranked_senses(lexicon, use_identifiers):
        members[sense["synset"]].append((sense, record))
        pos_of[sense["synset"]] = pos
    for synset_id, synset in synsets.items():
        # A synset with no words still links its neighbours.
        if synset_id not in pos_of and synset.get("partOfSpeech") in POS_OF_LETTER:
            pos_of[synset_id] = POS_OF_LETTER[synset["partOfSpeech"]]
    for synset_id, synset in synsets.items():
        if synset_id not in pos_of:
            continue
        senses = _in_member_order(members[synset_id], synset.get("members", []))
        elements = [synset, *(sense for sense, _ in senses)]
        relations = [
            (relation["relType"], synset_of[relation["target"]])
            for element in elements
            for relation in element.get("relations", [])
        ]
        yield SynsetRecord(
            synset_id,
            pos_of[synset_id],
            [record for _, record in senses],
            "; ".join(definition["text"] for definition in synset.get("definitions", [])),
            [example["text"] for element in elements for example in element.get("examples", [])],
            [(kind, target) for kind, target in relations if target in pos_of],
            synset.get("lexfile", ""),
            "" if synset["ili"] == "in" else synset["ili"],  # "in" only proposes a new one.
        )


def _in_member_order(
    senses: list[tuple[Element, SenseRecord]], members: list[str]
) -> list[tuple[Element, SenseRecord]]:
    """`members` lists sense ids, or entry ids as in Open English WordNet."""
    place = {member: index for index, member in enumerate(members)}
    return sorted(senses, key=lambda pair: place.get(pair[0]["id"], place.get(pair[0]["entry"], 0)))


def _inflections(lexicon: Element) -> Iterator[InflectionRecord]:
    for entry in _entries(lexicon):
        lemma = entry["lemma"]
        for form in entry.get("forms", []):
            pos = POS_OF_LETTER[lemma["partOfSpeech"]]
            yield InflectionRecord(form["writtenForm"], lemma["writtenForm"], pos)
