"""Files of short texts, each with one word and the senses that are right for it."""

import json
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from spacy.tokens import Doc

# For these kinds, the word's own sense counts even if the word is part of an expression.
_WORD_KINDS = ("meaning", "inside an expression")


class Case(NamedTuple):
    kind: str
    text: str
    word: str  # The token where this first starts is the one to look at.
    senses: list[str]  # If there is none, the token must get none.

    def is_met(self, doc: "Doc") -> bool:
        at_start = (token for token in doc if self.text.startswith(self.word, token.idx))
        within = (token for token in doc if token.idx + len(token) > self.text.index(self.word))
        token = next(chain(at_start, within))
        answers = {token._.sense}
        if self.kind.endswith(_WORD_KINDS):
            answers.add(token._.word_sense)
        return not answers.isdisjoint(self.senses or [""])


def read_cases(path: Path) -> list[Case]:
    return [Case(**json.loads(line)) for line in path.read_text(encoding="utf-8").splitlines()]
