"""The reader for Princeton's database files, as wndb(5WN) and senseidx(5WN) describe them."""

import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from spacy_san_wsd.errors import InputError
from spacy_san_wsd.storage.nltk_data import Folder, open_folder
from spacy_san_wsd.thesaurus.assemble import InflectionRecord, SenseRecord, SynsetRecord, assemble
from spacy_san_wsd.thesaurus.parts_of_speech import POS_LETTERS, POS_OF_KEY_TYPE
from spacy_san_wsd.thesaurus.tables import Thesaurus

_FILE_SUFFIXES = ("noun", "verb", "adj", "adv")

# lexnames(5WN). Debian's copy has no `lexnames` file to read them from.
SUPERSENSES = """
    adj.all adj.pert adv.all noun.Tops noun.act noun.animal noun.artifact noun.attribute noun.body
    noun.cognition noun.communication noun.event noun.feeling noun.food noun.group noun.location
    noun.motive noun.object noun.person noun.phenomenon noun.plant noun.possession noun.process
    noun.quantity noun.relation noun.shape noun.state noun.substance noun.time verb.body
    verb.change verb.cognition verb.communication verb.competition verb.consumption verb.contact
    verb.creation verb.emotion verb.motion verb.perception verb.possession verb.social
    verb.stative verb.weather adj.ppl
""".split()  # noqa: SIM905

_KIND_OF_POINTER = {
    "!": "antonym",
    "@": "hypernym",
    "@i": "instance_hypernym",
    "~": "hyponym",
    "~i": "instance_hyponym",
    "#m": "holo_member",
    "#s": "holo_substance",
    "#p": "holo_part",
    "%m": "mero_member",
    "%s": "mero_substance",
    "%p": "mero_part",
    "=": "attribute",
    "+": "derivation",
    ";c": "domain_topic",
    "-c": "has_domain_topic",
    ";r": "domain_region",
    "-r": "has_domain_region",
    ";u": "exemplifies",
    "-u": "is_exemplified_by",
    "*": "entails",
    ">": "causes",
    "^": "also",
    "$": "verb_group",
    "&": "similar",
    "<": "participle",
    "\\": "pertainym",
}

_FIRST_EXAMPLE = re.compile(r'[;:]\s*"')
_QUOTED = re.compile(r'"([^"]+)"?')

# (lemma, part of speech, offset) -> (key, rank, count)
SenseIndex = dict[tuple[str, int, str], tuple[str, int, int]]


def read_wndb(location: Path, name: str) -> Thesaurus:
    with open_folder(location) as folder:
        if not (folder / "index.sense").exists():
            raise InputError(
                f"{location} has no index.sense, which holds the sense keys. "
                "On Debian or Ubuntu, install the package wordnet-sense-index."
            )
        try:
            index = _read_sense_index(folder)
            records = [
                _parse_synset(line, pos, index)
                for pos, suffix in enumerate(_FILE_SUFFIXES)
                for line in _lines(folder, f"data.{suffix}")
            ]
            inflections = list(_read_inflections(folder))
        except (OSError, LookupError, ValueError) as error:
            raise InputError(
                f"{location} is not a whole WordNet database ({error!r}). Get a fresh copy."
            ) from error
    return assemble(name, records, inflections)


def wndb_notice(location: Path) -> str:
    """The licence at the top of a data file, in lines that are indented and numbered."""
    with open_folder(location) as folder, (folder / "data.noun").open(encoding="utf-8-sig") as file:
        header = takewhile(lambda line: line.startswith(" "), file)
        return "".join(line.strip().partition(" ")[2] + "\n" for line in header)


def _lines(folder: Folder, name: str) -> list[str]:
    """A file's lines, less the licence at its top, which is indented."""
    lines = (folder / name).read_text(encoding="utf-8-sig").splitlines()
    return [line for line in lines if line and not line.startswith(" ")]


def _read_sense_index(folder: Folder) -> SenseIndex:
    index = {}
    for line in _lines(folder, "index.sense"):
        key, offset, rank, count = line.split()
        lemma, _, place = key.partition("%")
        index[lemma, POS_OF_KEY_TYPE[place[0]], offset] = (key, int(rank), int(count))
    return index


def _parse_synset(line: str, pos: int, index: SenseIndex) -> SynsetRecord:
    head, _, gloss = line.partition(" |")
    fields = head.split()
    offset = fields[0]
    pointers_at = 4 + 2 * int(fields[3], 16)
    senses: dict[str, SenseRecord] = {}
    for word in fields[4:pointers_at:2]:
        written = word.partition("(")[0]  # An adjective may end in a marker such as "(a)".
        key, rank, count = index[written.lower(), pos, offset]
        # "Earth" and "earth" share a key. The lower-case one shows that it is a common word.
        if key not in senses or written.islower():
            senses[key] = SenseRecord(key, written, rank, count)
    relations = [
        (_KIND_OF_POINTER[fields[at]], f"{fields[at + 1]}-{fields[at + 2].replace('s', 'a')}")
        for at in range(pointers_at + 1, pointers_at + 1 + 4 * int(fields[pointers_at]), 4)
    ]
    definition, examples = _split_gloss(gloss.strip())
    return SynsetRecord(
        f"{offset}-{POS_LETTERS[pos]}",
        pos,
        list(senses.values()),
        definition,
        examples,
        relations,
        SUPERSENSES[int(fields[1])],
    )


def _split_gloss(gloss: str) -> tuple[str, list[str]]:
    match = _FIRST_EXAMPLE.search(gloss)
    if match is None:
        return gloss.rstrip("; "), []
    return gloss[: match.start()].rstrip("; "), _QUOTED.findall(gloss, match.start())


def _read_inflections(folder: Folder) -> Iterator[InflectionRecord]:
    for pos, suffix in enumerate(_FILE_SUFFIXES):
        for line in _lines(folder, f"{suffix}.exc"):
            form, *lemmas = line.split()
            yield from (InflectionRecord(form, lemma, pos) for lemma in lemmas)
