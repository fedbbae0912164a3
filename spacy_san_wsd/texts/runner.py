"""A pipeline that can run for ever in the same memory."""

import gc
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from spacy_san_wsd.texts.layout import tag
from spacy_san_wsd.texts.loading import load_model, load_pipeline
from spacy_san_wsd.texts.rows import Part
from spacy_san_wsd.texts.splitting import split_text

Item = TypeVar("Item")

MAX_CHARACTERS = 50_000_000  # In one text.
BATCH_CHARACTERS = 20_000  # spaCy's memory grows with its batch, and its speed hardly does.
# spaCy keeps every word that it meets, so the model is loaded afresh after this many new strings.
NEW_STRINGS = 50_000

# The tokenizer takes quadratic time on a long run of punctuation. No word is this long.
_NOT_A_WORD = re.compile(r".{500}")
# JSON can spell half of an emoji, which spaCy cannot encode.
_SURROGATE = re.compile("[\ud800-\udfff]")

_runners: dict[str, "Runner"] = {}


class Runner:
    def __init__(self, model: str, config: Mapping[str, Any]) -> None:
        self._model = model
        nlp, self.component = load_pipeline(model, config)
        # The component runs apart from the model, and nothing after it can change a sense.
        self._left_out = nlp.component_names[nlp.component_names.index(self.component.name) :]
        for name in self._left_out:
            nlp.remove_pipe(name)
        self._adopt(nlp)

    def annotate(self, texts: Iterable[str | Doc]) -> Iterator[Iterator[Part]]:
        """The parts of each text, in order. Only a text past spaCy's `max_length` has several."""
        for batch in batches((text, len(text)) for text in texts):
            self.forget_words()
            if isinstance(batch[0], str) and len(batch[0]) > BATCH_CHARACTERS:
                yield self._parts(batch[0])
            else:
                yield from (iter([Part(0, doc)]) for doc in self._annotate(batch))

    def forget_words(self) -> None:
        if len(self.nlp.vocab.strings) > self._string_limit:
            del self.nlp
            gc.collect()
            self._adopt(load_model(self._model, exclude=self._left_out))

    def _adopt(self, nlp: Language) -> None:
        if isinstance(nlp.tokenizer, Tokenizer) and nlp.tokenizer.token_match is None:
            nlp.tokenizer.token_match = _NOT_A_WORD.match
        self.nlp = nlp
        self._string_limit = len(nlp.vocab.strings) + NEW_STRINGS

    def _parts(self, text: str) -> Iterator[Part]:
        for offset, part in split_text(text, self.nlp.max_length):
            yield Part(offset, *self._annotate([part]))

    def _annotate(self, texts: list[Any]) -> list[Doc]:
        docs = [
            self.nlp.make_doc(_SURROGATE.sub("\ufffd", text)) if isinstance(text, str) else text
            for text in texts
        ]
        # A doc that comes with tags and sentences keeps them.
        bare = [place for place, doc in enumerate(docs) if not _is_tagged(doc)]
        for place, doc in zip(bare, tag(self.nlp, [docs[place] for place in bare]), strict=True):
            docs[place] = doc
        return list(self.component.pipe(docs, batch_size=len(docs)))


def shared_runner(model: str, config: Mapping[str, Any]) -> Runner:
    """The one runner that this process has for these settings."""
    key = repr((model, config))
    if key not in _runners:
        _runners[key] = Runner(model, config)
    return _runners[key]


def batches(sized: Iterable[tuple[Item, int]]) -> Iterator[list[Item]]:
    """Items with their lengths in, lists out. A long item is alone in its list."""
    batch: list[Item] = []
    total = 0
    for item, length in sized:
        length += 20  # An empty text costs something too.
        if batch and total + length > BATCH_CHARACTERS:
            yield batch
            batch, total = [], 0
        batch.append(item)
        total += length
    if batch:
        yield batch


def _is_tagged(doc: Doc) -> bool:
    has_tags = doc.has_annotation("TAG") or doc.has_annotation("POS")
    return has_tags and doc.has_annotation("SENT_START")
