"""The `san_wsd` pipeline component."""

import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import srsly
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, Token
from spacy.training import Example

from spacy_san_wsd.candidates.finder import Finder
from spacy_san_wsd.corpora.corpus import Corpus
from spacy_san_wsd.errors import InputError, SanWsdError, SettingError
from spacy_san_wsd.methods.checks import check_choice, check_number
from spacy_san_wsd.methods.names import METHODS, method_named
from spacy_san_wsd.methods.protocol import Method
from spacy_san_wsd.pipeline.annotator import Annotator, Selection, check_can_learn
from spacy_san_wsd.pipeline.explain import explain_token
from spacy_san_wsd.pipeline.explanation import Explanation
from spacy_san_wsd.pipeline.extensions import register_extensions
from spacy_san_wsd.pipeline.meanings import Sense, senses_of
from spacy_san_wsd.pipeline.saved import FILE_NAMES, Saved
from spacy_san_wsd.pipeline.scoring import score_senses
from spacy_san_wsd.pipeline.sources import Sources
from spacy_san_wsd.pipeline.stored import Annotation, write_annotations
from spacy_san_wsd.pipeline.teaching import (
    Label,
    UsageReader,
    as_usage_file,
    labelled_spans,
    labels_of,
)
from spacy_san_wsd.storage.json_lines import is_text
from spacy_san_wsd.thesaurus.load import DEFAULT_THESAURUS
from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES
from spacy_san_wsd.thesaurus.tables import Thesaurus

# Larger batches are no faster, and a method's working memory grows with them.
BATCH_TOKENS = 20_000
# So that `token.pos_`, and WordNet's own letters, can be given for a part of speech.
_OTHER_TAGS = {"PROPN": "NOUN", "AUX": "VERB", "N": "NOUN", "V": "VERB", "A": "ADJ", "R": "ADV"}


class SenseDisambiguator(Pipe):
    """Gives each content word a sense. Make one with `nlp.add_pipe("san_wsd")`."""

    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        method: str | Method,
        pos: Sequence[str],
        min_score: float,
        thesaurus: str,
        extra_senses: str | None,
        expressions: bool,
        lemmas: Collection[str] | None,
        usage: str | None,
    ) -> None:
        if nlp.lang != "en":
            raise SettingError(
                f"san_wsd is for English only, and this pipeline's language is {nlp.lang!r}. "
                "Use an English one, such as en_core_web_sm."
            )
        self.name = name
        self.method = method
        self.pos = pos
        self.min_score = min_score
        self.expressions = expressions
        self.lemmas = lemmas
        self._nlp = nlp
        self._sources = Sources(thesaurus, extra_senses, usage)
        self._annotator: Annotator | None = None
        self._lock = threading.Lock()
        # A pipeline with a path has finished loading, so no saved copy can stand in for a bad file.
        if nlp.path is not None and (thesaurus != DEFAULT_THESAURUS or extra_senses is not None):
            _ = self.thesaurus
        if usage is not None:
            check_can_learn(self.method)
            if nlp.path is not None:
                self._sources.usage_files()
        self._register()

    def __setattr__(self, name: str, value: Any) -> None:
        """A setting is checked whenever it is set, and holds from the next doc on."""
        super().__setattr__(name, _CHECKS[name](value) if name in _CHECKS else value)

    @property
    def thesaurus(self) -> Thesaurus:
        """The thesaurus in use, with the user's own senses."""
        return self._sources.knowledge.thesaurus

    @property
    def selection(self) -> Selection:
        return Selection(self.pos, self.min_score, self.expressions, cast(Any, self.lemmas))

    def load(self) -> Annotator:
        """Load the data now, building any missing table. Otherwise the first doc does it."""
        with self._lock:
            if self._annotator is None or self._annotator.method is not self.method:
                if self.thesaurus.language.partition("-")[0].lower() != "en":
                    raise SettingError(
                        f"san_wsd is for English only, and {self.thesaurus.name} is not English."
                    )
                method, sources = cast(Method, self.method), self._sources
                self._annotator = Annotator(
                    sources.knowledge, self._nlp, method, sources.usage_files()
                )
            return self._annotator

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Learn from the senses in the reference docs, in place of any that were learnt before."""
        labels = [
            (f"Doc {number}", label)
            for number, example in enumerate(get_examples(), 1)
            for label in labels_of(labelled_spans(example.reference))
        ]
        if labels:
            self.learn(labels, afresh=True)

    def learn(self, labels: Iterable[tuple[str, Label]], *, afresh: bool = False) -> None:
        """Each label comes with its place, for an error to name."""
        check_can_learn(self.method)
        with self._lock:
            sources = self._sources
            finder = (
                self._annotator.finder if self._annotator else Finder(sources.knowledge, self._nlp)
            )
            fitting = UsageReader(self.thesaurus, finder.forms).fitting(labels)
            learnt = as_usage_file(fitting, b"" if afresh else sources.learnt)
            self._sources, self._annotator = sources.with_learnt(learnt), None
        self.load()

    def senses(self, word: str, pos: str | None = None) -> list[Sense]:
        """Those of a word or an expression, in any inflection. Each entry's commonest is first."""
        if not isinstance(word, str):
            raise InputError(f"`senses` takes a string, not {type(word).__name__}.")
        if pos is not None:
            pos = _OTHER_TAGS.get(str(pos).upper(), str(pos).upper())
            check_choice("pos", pos, POS_NAMES)
        return senses_of(self._sources.knowledge, word, POS_NAMES.index(pos) if pos else None)

    def reread(self, settings: Collection[str]) -> None:
        """Read the files that these settings name, in place of a saved pipeline's copies."""
        with self._lock:
            self._sources = self._sources.with_files(settings)
            self._annotator = None

    def __call__(self, doc: Doc) -> Doc:
        try:
            self.set_annotations([doc], self.predict([doc]))
        except Exception as error:
            self.get_error_handler()(self.name, self, [doc], error)
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in _batches(stream, batch_size):
            try:
                self.set_annotations(docs, self.predict(docs))
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def predict(self, docs: Iterable[Doc]) -> list[list[Annotation]]:
        """Each doc's annotations, in text order. The docs are not changed."""
        self._check_place()
        return self.annotate(list(docs))

    def annotate(self, text: Sequence[Doc] | Corpus) -> list[list[Annotation]]:
        annotator = self.load()
        return annotator.annotations(annotator.analyse(text, self.selection), self.selection)

    def set_annotations(self, docs: Iterable[Doc], predictions: list[list[Annotation]]) -> None:
        for doc, annotations in zip(docs, predictions, strict=True):
            write_annotations(doc, annotations)

    def explain(self, token: Token) -> Explanation:
        """Why the token gets the sense that it does, or none. It scores the token's doc afresh."""
        return explain_token(self.load(), token, self.selection)

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        return score_senses(examples)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self._to_files())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "SenseDisambiguator":
        return self._from_files(srsly.msgpack_loads(data), "these bytes")

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        files = self._to_files()
        Path(path).mkdir(parents=True, exist_ok=True)
        for name in FILE_NAMES:
            if name in files:
                Path(path, name).write_bytes(files[name])
            else:
                Path(path, name).unlink(missing_ok=True)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "SenseDisambiguator":
        present = [file for name in FILE_NAMES if (file := Path(path, name)).is_file()]
        return self._from_files({file.name: file.read_bytes() for file in present}, str(path))

    def _to_files(self) -> dict[str, bytes]:
        self.load()  # A pipeline that cannot run must not be saved as if it could.
        return self._sources.to_saved().to_files()

    def _from_files(self, files: dict[str, bytes], origin: str) -> "SenseDisambiguator":
        with self._lock:
            self._sources = self._sources.with_saved(Saved.from_files(files, origin))
            self._annotator = None
        self._register()
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """The tables stay behind: a worker maps them from the cache."""
        state = {**vars(self), "name": self.name, "_annotator": None, "_lock": None}
        return _unpickled, (type(self),), state

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in {**state, "_lock": threading.Lock()}.items():
            setattr(self, name, value)
        self._register()

    def _register(self) -> None:
        """Make this component's docs readable here, even if only workers ever run it."""
        register_extensions()
        if self._sources.extra_senses is not None:
            with suppress(SanWsdError):  # A saved copy may yet come. If not, the first doc fails.
                _ = self.thesaurus

    def _check_place(self) -> None:
        """Senses belong to tokens, so no later component may merge or split them."""
        culprit = None
        for name, component in reversed(self._nlp.pipeline):
            if isinstance(component, SenseDisambiguator):
                if culprit and component is self:
                    raise SettingError(
                        f"`{culprit}` changes the tokens after `{name}` has given them senses. "
                        f'Put {name} last, as in nlp.add_pipe("{culprit}", before="{name}").'
                    )
                return
            if self._nlp.get_pipe_meta(name).retokenizes:
                culprit = name


def _checked_method(method: object) -> Method:
    if isinstance(method, str):
        return method_named(method)
    if not isinstance(method, Method):
        raise SettingError(
            f"`method` must be one of {', '.join(METHODS)}, or a registered function that returns "
            f'a method, as in {{"@misc": "san_wsd.random.v1", "seed": 1}}, not {method!r}.'
        )
    return method


def _checked_pos(pos: object) -> tuple[str, ...]:
    if not isinstance(pos, list | tuple) or not pos:
        raise SettingError(f"`pos` must be a list of some of {list(POS_NAMES)}, not {pos!r}.")
    for name in pos:
        check_choice("pos", name, POS_NAMES)
    return tuple(pos)


def _checked_min_score(min_score: Any) -> float:
    check_number("min_score", min_score, 0, 1)
    return min_score


def _checked_expressions(expressions: object) -> bool:
    if not isinstance(expressions, bool):
        raise SettingError(f"`expressions` must be true or false, not {expressions!r}.")
    return expressions


def _checked_lemmas(lemmas: Any) -> frozenset[str] | None:
    if lemmas is None:
        return None
    if not isinstance(lemmas, list | tuple | set | frozenset) or not all(map(is_text, lemmas)):
        raise SettingError(f"`lemmas` must be a list of words, not {lemmas!r}.")
    return frozenset(" ".join(lemma.split()) for lemma in lemmas)


_CHECKS: dict[str, Callable[[Any], Any]] = {
    "method": _checked_method,
    "pos": _checked_pos,
    "expressions": _checked_expressions,
    "min_score": _checked_min_score,
    "lemmas": _checked_lemmas,
}


def _batches(stream: Iterable[Doc], size: int) -> Iterator[list[Doc]]:
    batch: list[Doc] = []
    tokens = 0
    for doc in stream:
        batch.append(doc)
        tokens += len(doc)
        if len(batch) >= size or tokens >= BATCH_TOKENS:
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch


def _unpickled(kind: type[SenseDisambiguator]) -> SenseDisambiguator:
    return kind.__new__(kind)
