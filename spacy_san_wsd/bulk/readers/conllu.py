"""CoNLL-U. A record runs from one `# newdoc` to the next. Before the first, it is a sentence."""

from collections.abc import Iterator
from typing import Any

from conllu import TokenList, parse_sentences, parse_token_and_metadata
from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELDS
from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_san_wsd.bulk.readers.source import Source
from spacy_san_wsd.bulk.records import Record

_Columns = dict[str, list[Any]]  # The arguments of `Doc`, each with a value for each word.


def read_conllu(source: Source) -> Iterator[Record]:
    columns: _Columns = {}
    record_id, in_document = "", False
    for line, sentence in _sentences(source):
        metadata = sentence.metadata
        starts_document = "newdoc" in metadata or "newdoc id" in metadata
        if starts_document or not in_document:
            if columns:
                yield _record(record_id, columns)
            columns, in_document = {}, starts_document
            given = metadata.get("newdoc id" if in_document else "sent_id")
            record_id = given or f"{source.name}:{line}"
        if problem := _problem(sentence):
            raise source.error(f"this sentence is not CoNLL-U: {problem}.", line)
        _add_words(sentence, columns)
    if columns:
        yield _record(record_id, columns)


def _sentences(source: Source) -> Iterator[tuple[int, TokenList]]:
    """Each with the number of its first line."""
    first = 0

    def lines() -> Iterator[str]:
        nonlocal first
        for line in source.lines():
            if not first and line.strip():
                first = source.line_number
            yield line

    stream: Any = lines()
    for block in parse_sentences(stream):
        try:
            yield first, parse_token_and_metadata(block)
        except ParseException as error:
            raise source.error(f"this sentence is not CoNLL-U: {error}", first) from None
        first = 0


def _words(sentence: TokenList) -> list[Any]:
    """Without the lines for a range of words, such as 1-2, or an unspoken word, such as 1.1."""
    return [token for token in sentence if not isinstance(token["id"], tuple)]


def _problem(sentence: TokenList) -> str:
    if any(len(token) < len(DEFAULT_FIELDS) or not token["form"] for token in sentence):
        return "each word needs ten columns, with _ for an empty one"
    words = _words(sentence)
    if [word["id"] for word in words] != list(range(1, len(words) + 1)):
        return "its words must be numbered from 1, and a blank line must end it"
    for word in words:
        if word["upos"] != "_" and word["upos"] not in UNIVERSAL_TAGS:
            return f"{word['upos']!r} is not a universal part of speech"
    heads = {word["id"]: word["head"] or 0 for word in words}
    while heads:  # Each climb ends at the root, or at a word that has already led there.
        path: set[int] = set()
        place = next(reversed(heads))
        while place in heads:
            path.add(place)
            place = heads.pop(place)
        if place in path or not 0 <= place <= len(words):
            return "its heads do not make a tree"
    return ""


def _add_words(sentence: TokenList, columns: _Columns) -> None:
    words = _words(sentence)
    spaces = {word["id"]: _has_space(word) for word in words}
    for token in sentence:
        match token["id"]:
            case (first, "-", last) if last in spaces:
                parts = "".join(word["form"] for word in words[first - 1 : last])
                spaces |= dict.fromkeys(range(first, last), parts != token["form"])
                spaces[last] = _has_space(token)
    before = len(columns.get("words", ())) - 1
    for word in words:
        features = (word["feats"] or {}).items()
        values = {
            "words": word["form"],
            "spaces": spaces[word["id"]],
            "lemmas": _given(word["lemma"]),
            "pos": _given(word["upos"]),
            "tags": _given(word["xpos"]),
            "morphs": "|".join(f"{name}={value}" for name, value in features if value),
            "heads": None if word["head"] is None else before + (word["head"] or word["id"]),
            "deps": _given(word["deprel"]) or "dep",
            "sent_starts": word["id"] == 1,
        }
        for name, value in values.items():
            columns.setdefault(name, []).append(value)


def _has_space(token: Any) -> bool:
    return (token["misc"] or {}).get("SpaceAfter") != "No"


def _given(value: str | None) -> str:
    return "" if value in (None, "_") else value


def _record(record_id: str, columns: _Columns) -> Record:
    columns["spaces"][-1] = False
    # spaCy takes sentences from a parse if there is one.
    unused = ("heads", "deps") if None in columns["heads"] else ("sent_starts",)
    given: dict[str, Any] = {name: each for name, each in columns.items() if name not in unused}
    doc = Doc(Vocab(), **given)
    doc.user_data["id"] = record_id
    return Record(record_id, doc.text, doc=doc.to_bytes())
