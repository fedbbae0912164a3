"""The user's usage notes: from a file or from labelled docs, to senses and marked sentences."""

import json
import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from spacy.tokens import Doc, Span

from spacy_san_wsd.candidates.forms import FormReader
from spacy_san_wsd.candidates.lookup import look_up
from spacy_san_wsd.corpora.usage import MarkedSentence, marked_sentence, marked_words, split_words
from spacy_san_wsd.errors import InputError
from spacy_san_wsd.methods.usage import Usage
from spacy_san_wsd.pipeline.stored import SPANS_KEY
from spacy_san_wsd.storage import json_lines
from spacy_san_wsd.thesaurus.forms import normalise
from spacy_san_wsd.thesaurus.glosses import FUNCTION_WORDS
from spacy_san_wsd.thesaurus.parts_of_speech import VERB
from spacy_san_wsd.thesaurus.tables import Thesaurus

REACH = 12  # Words that an example keeps on each side. The features look no further.
ROUNDING = 0.011  # Shares such as 0.34, 0.34 and 0.33 may add up to a little over 1.

_FIELDS: json_lines.Fields = {
    "sense": (json_lines.is_text, "a sense key, or the id of one of your own senses"),
    "share": (
        lambda value: type(value) in (int, float) and 0 <= value <= 1,
        "a number from 0 to 1",
    ),
    "examples": (json_lines.is_texts, "a list of sentences"),
    "clues": (json_lines.is_texts, "a list of words"),
}
_MISFIT = "{!r} is not a sense of {!r}. `san-wsd senses` lists a word's keys."
_NO_BRACKETS = str.maketrans("[]", "()")
_NOT_LETTERS = re.compile(r"[\W_]+")


class Label(NamedTuple):
    """One labelled use of a word."""

    key: str
    word: str
    example: str  # The words around it, with the word in square brackets.


class UsageReader:
    def __init__(self, thesaurus: Thesaurus, forms: FormReader) -> None:
        self._thesaurus, self._forms = thesaurus, forms
        self._fitting: Callable[[str, str], int | None] = cache(self._fitting_sense)

    def read(self, files: Mapping[str, bytes]) -> Usage:
        """`files` has the contents of usage files, by the names that errors should give."""
        usage = Usage()
        for name, data in files.items():
            for number, line in json_lines.parse(data, name, _FIELDS, ["sense"]).items():
                try:
                    self._add(line, usage)
                except ValueError as error:
                    raise InputError(f"{name}, line {number}: {error}") from None
        return usage

    def fitting(self, labels: Iterable[tuple[str, Label]]) -> list[Label]:
        """Those whose key is a sense of their word. Corpora have a few that are not, such as
        "person" for a name, which cannot be learnt and so are left out with a warning."""
        kept, misfits = [], []
        for place, label in labels:
            if misfit := self.misfit(label.key, label.word, place):
                misfits.append(f"{place}: {misfit}")
            else:
                kept.append(label)
        if misfits and not kept:
            raise InputError(misfits[0])
        if misfits:
            warnings.warn(
                f"{len(misfits)} labels are left out, since they do not fit their words. "
                + " ".join(misfits[:3]),
                stacklevel=2,
            )
        return kept

    def misfit(self, key: str, word: str, place: str) -> str:
        """Why the key cannot be a sense of the word, or nothing. An unknown key is an error."""
        try:
            return "" if self._fitting(key, word) is not None else _MISFIT.format(key, word)
        except ValueError as error:
            raise InputError(f"{place}: {error}") from None

    def _add(self, line: dict, usage: Usage) -> None:
        key, thesaurus = line["sense"].strip(), self._thesaurus
        senses = self._senses(key)
        if not line.keys() & {"share", "examples", "clues"}:
            raise ValueError("it teaches nothing. Give it a share, examples or clues.")
        usage.examples.extend(self._marked(key, example) for example in line.get("examples", ()))
        for sense in senses:
            entry = thesaurus.senses.entry[sense]
            lemma = thesaurus.entries.lemmas[entry]
            if clues := self._clue_words(line.get("clues", ())) - {*lemma.split("_")}:
                usage.clues.setdefault(sense, set()).update(clues)
            if "share" in line:
                if usage.shares.setdefault(sense, line["share"]) != line["share"]:
                    raise ValueError(f"an earlier line gives {key!r} another share. Keep one.")
                total = sum(usage.shares.get(s, 0) for s in thesaurus.entries.senses[entry])
                if total > 1 + ROUNDING:
                    raise ValueError(
                        f"the shares of {lemma!r} add up to {total:g}, which is above 1."
                    )

    def _senses(self, key: str) -> list[int]:
        if senses := self._thesaurus.senses_with(key):
            return senses
        raise ValueError(
            f"unknown sense {key!r}. Give a key of {self._thesaurus.name}, as `san-wsd senses` "
            "lists them, or an id from `extra_senses`."
        )

    def _marked(self, key: str, example: str) -> tuple[int, MarkedSentence]:
        """Brackets may also hold other things, such as a citation's number."""
        marked = marked_words(example)
        if not marked:
            raise ValueError(f"put the word in square brackets in the example {example[:200]!r}.")
        for nth, word in enumerate(marked):
            if (sense := self._fitting(key, word)) is not None:
                words, place = marked_sentence(example, nth)
                start = max(place - 2 * REACH, 0)
                return sense, MarkedSentence(words[start : place + 2 * REACH], place - start)
        raise ValueError(_MISFIT.format(key, marked[0]))

    def _fitting_sense(self, key: str, text: str) -> int | None:
        """The user's own senses have one key for several lemmas, so the word picks one."""
        thesaurus, words = self._thesaurus, split_words(text) or [text]
        entries = {*look_up(thesaurus, text), *self._forms.entries(" ".join(text.split()))}
        entries.update(self._forms.entries(_letters(text)) if not text.isalpha() else ())
        openings, endings = (
            tuple(filter(None, map(_letters, self._forms.read(word).spellings)))
            for word in (words[0], words[-1])
        )
        for sense in self._senses(key):
            entry = thesaurus.senses.entry[sense]
            lemma, is_verb = thesaurus.entries.lemmas[entry], thesaurus.entries.pos[entry] == VERB
            # An expression goes by its ends, and a split verb is marked without its particle.
            is_run = len(words) > 1 and _letters(lemma).startswith(openings)
            if (
                entry in entries
                or (is_run and _letters(lemma).endswith(endings))
                or (is_verb and lemma.partition("_")[0] in openings)
            ):
                return sense
        return None

    def _clue_words(self, clues: Iterable[str]) -> set[str]:
        """A clue of several words counts as its content words. A plural counts as its singular."""
        words, lemmas = set(), self._thesaurus.entries.lemmas
        for clue in clues:
            parts = [part for part in _NOT_LETTERS.split(normalise(clue)) if part]
            words |= {part for part in parts if len(parts) == 1 or part not in FUNCTION_WORDS}
        plurals = (word for word in words if word.endswith("s"))
        return words | {lemmas[e] for word in plurals for e in look_up(self._thesaurus, word)}


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text)


def labelled_spans(doc: Doc) -> list[Span]:
    """Where a reference doc has its senses: in its spans, or else in its tokens."""
    spans = [span for span in doc.spans.get(SPANS_KEY, ()) if span.label_]
    return spans or [Span(doc, t.i, t.i + 1, t._.sense) for t in doc if t._.sense]


def labels_of(spans: Iterable[Span]) -> Iterator[Label]:
    for span in spans:
        doc, word = span.doc, " ".join(span.text.split()).translate(_NO_BRACKETS)
        start, end = max(span.start - REACH, 0), min(span.end + REACH, len(doc))
        start = next((i for i in range(span.start, start, -1) if doc[i].is_sent_start), start)
        end = next((i for i in range(span.end, end) if doc[i].is_sent_start), end)
        before = doc[start : span.start].text_with_ws.translate(_NO_BRACKETS)
        after = span[-1].whitespace_ + doc[span.end : end].text.translate(_NO_BRACKETS)
        yield Label(span.label_, word, " ".join(f"{before}[{word}]{after}".split()))


def as_usage_file(labels: Iterable[Label], earlier: bytes = b"") -> bytes:
    """A new label of an earlier example takes the old one's place."""
    examples: dict[str, dict[str, None]] = defaultdict(dict)
    for key, _, example in labels:
        examples[key]["".join(c if c.isprintable() else " " for c in example)] = None
    new = {example for own in examples.values() for example in own}
    old = json_lines.parse(earlier, "What the pipeline had learnt", _FIELDS, ["sense"]).values()
    lines = [
        line | {"examples": [each for each in line.get("examples", ()) if each not in new]}
        for line in old
    ]
    lines += [{"sense": key, "examples": list(own)} for key, own in sorted(examples.items())]
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines).encode()
