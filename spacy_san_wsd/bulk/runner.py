"""A pipeline that can run for ever in the same memory."""

import gc
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from spacy_san_wsd.bulk.layout import tag
from spacy_san_wsd.bulk.loading import load_pipeline
from spacy_san_wsd.bulk.rows import Part
from spacy_san_wsd.bulk.splitting import is_one_part, split_text

Item = TypeVar("Item")

MAX_CHARACTERS = 50_000_000  # In one text.
BATCH_CHARACTERS = 20_000  # spaCy's memory grows with its batch, and its speed hardly does.
# spaCy keeps every word that it meets, so a runner is replaced after this many new strings.
NEW_STRINGS = 50_000

# The tokenizer takes quadratic time on a long run of punctuation. No word is this long.
_NOT_A_WORD = re.compile(r".{500}")

_runners: dict[str, "Runner"] = {}


class Runner:
    def __init__(self, model: str, config: Mapping[str, Any]) -> None:
        self.nlp, self.component = load_pipeline(model, config)
        # The component runs apart from the model, and nothing after it can change a sense.
        names = self.nlp.component_names
        for name in names[names.index(self.component.name) :]:
            self.nlp.remove_pipe(name)
        tokenizer = self.nlp.tokenizer
        if isinstance(tokenizer, Tokenizer) and tokenizer.token_match is None:
            tokenizer.token_match = _NOT_A_WORD.match
        self._own_strings = len(self.nlp.vocab.strings)

    @property
    def new_strings(self) -> int:
        return len(self.nlp.vocab.strings) - self._own_strings

    def annotate(self, texts: Iterable[str | Doc]) -> Iterator[Iterator[Part]]:
        """The parts of each text, in order. Only a long string has several."""
        limit = self.nlp.max_length
        for batch in batches((text, len(text)) for text in texts):
            if any(isinstance(text, str) and not is_one_part(text, limit) for text in batch):
                yield from map(self._parts, batch)
            else:
                yield from (iter([Part(0, doc)]) for doc in self.annotate_whole(batch))

    def _parts(self, text: str | Doc) -> Iterator[Part]:
        parts = split_text(text, self.nlp.max_length) if isinstance(text, str) else [(0, text)]
        for offset, part in parts:
            yield Part(offset, *self.annotate_whole([part]))

    def annotate_whole(self, texts: list[Any]) -> list[Doc]:
        """One batch of strings and docs, none of which is split."""
        docs = list(texts)
        bare = [place for place, text in enumerate(texts) if not _is_tagged(text)]
        for place, doc in zip(bare, tag(self.nlp, [texts[place] for place in bare]), strict=True):
            docs[place] = doc
        return list(self.component.pipe(docs, batch_size=len(docs)))


def shared_runner(model: str, config: Mapping[str, Any]) -> Runner:
    """The one runner that this process has for these settings. Ask again for each batch."""
    key = repr((model, config))
    if key in _runners and _runners[key].new_strings > NEW_STRINGS:
        del _runners[key]
        gc.collect()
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


def _is_tagged(text: str | Doc) -> bool:
    """A doc that comes with tags and sentences keeps them."""
    if isinstance(text, str):
        return False
    has_tags = text.has_annotation("TAG") or text.has_annotation("POS")
    return has_tags and text.has_annotation("SENT_START")
