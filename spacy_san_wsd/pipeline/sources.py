"""Where a component's data comes from: its settings, or the copies in a saved pipeline."""

import os
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy_san_wsd.corpora.corpus import Corpus
from spacy_san_wsd.corpora.semcor import load_semcor
from spacy_san_wsd.errors import MissingDataError, SanWsdError, SettingError
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.pipeline.saved import (
    CORPUS,
    CORPUS_NOTICE,
    EXTRA_SENSES,
    LEARNT,
    THESAURUS,
    THESAURUS_NOTICE,
    USAGE,
    Saved,
    pack,
    unpack,
)
from spacy_san_wsd.pipeline.synset import remember_knowledge
from spacy_san_wsd.storage.json_lines import read_file
from spacy_san_wsd.storage.nltk_data import find_corpus, read_licence
from spacy_san_wsd.thesaurus.load import CACHE_NAME, is_nltk_id, load_notice, load_thesaurus
from spacy_san_wsd.thesaurus.readers import extra_senses
from spacy_san_wsd.thesaurus.tables import Thesaurus

_FILES_OF = {
    "thesaurus": (THESAURUS, THESAURUS_NOTICE),
    "extra_senses": (EXTRA_SENSES,),
    "usage": (USAGE,),
}


class Sources:
    """Nothing is read until it is asked for, since `spacy.load` supplies the copies later."""

    def __init__(
        self,
        thesaurus: str,
        extra_senses: str | None,
        usage: str | None = None,
        copies: dict[str, bytes] | None = None,
    ) -> None:
        self.thesaurus = _checked_path("thesaurus", thesaurus)
        self.extra_senses = extra_senses
        if extra_senses is not None:
            self.extra_senses = _checked_path("extra_senses", extra_senses)
        self.usage = None if usage is None else _checked_path("usage", usage)
        self._copies = copies or {}  # The contents of saved files, by name.

    def __reduce__(self) -> tuple[Any, ...]:
        return Sources, (self.thesaurus, self.extra_senses, self.usage, self._copies)

    @cached_property
    def knowledge(self) -> Knowledge:
        if THESAURUS in self._copies:
            base = unpack(Thesaurus, CACHE_NAME, self._copies[THESAURUS])
        else:
            base = load_thesaurus(self.thesaurus)
            self._copies[THESAURUS_NOTICE] = _notice(base.name, lambda: load_notice(self.thesaurus))
        extended = base
        if self.extra_senses is not None:
            data = self._copies.get(EXTRA_SENSES)
            if data is None:
                data = read_file(self.extra_senses, "extra_senses")
            extended = extra_senses.extend(base, data, self.extra_senses)
            # Whatever becomes of the file, workers and `to_disk` get the senses that are in use.
            self._copies[EXTRA_SENSES] = data
        knowledge = Knowledge(extended, base, self._load_corpus)
        remember_knowledge(knowledge)
        return knowledge

    @property
    def learnt(self) -> bytes:
        """What labelled docs have taught, as a usage file."""
        return self._copies.get(LEARNT, b"")

    def usage_files(self) -> dict[str, bytes]:
        """By the name that an error should give."""
        if self.usage is not None and USAGE not in self._copies:
            self._copies[USAGE] = read_file(self.usage, "usage")
        files = {} if self.usage is None else {self.usage: self._copies[USAGE]}
        return files | ({LEARNT: self.learnt} if self.learnt else {})

    def with_learnt(self, learnt: bytes) -> "Sources":
        sources = self._with_copies({**self._copies, LEARNT: learnt})
        sources.knowledge = self.knowledge
        return sources

    def _with_copies(self, copies: dict[str, bytes]) -> "Sources":
        return Sources(self.thesaurus, self.extra_senses, self.usage, copies)

    def _load_corpus(self) -> Corpus:
        if CORPUS in self._copies:
            return unpack(Corpus, "semcor", self._copies[CORPUS])
        return load_semcor()

    def to_saved(self) -> Saved:
        knowledge = self.knowledge
        contents = dict(self._copies)
        if THESAURUS not in contents:
            contents[THESAURUS] = pack(knowledge.base)
        if CORPUS not in contents:
            with suppress(MissingDataError):  # Not every method needs it.
                contents[CORPUS] = pack(knowledge.corpus)
        if THESAURUS_NOTICE not in contents:
            name = knowledge.base.name
            contents[THESAURUS_NOTICE] = _notice(name, lambda: load_notice(self.thesaurus))
        if CORPUS in contents and CORPUS_NOTICE not in contents:
            contents[CORPUS_NOTICE] = _notice("SemCor", lambda: read_licence(find_corpus("semcor")))
        return Saved({name: getattr(self, name) for name in _FILES_OF}, contents)

    def with_saved(self, saved: Saved) -> "Sources":
        """A saved copy stands in for its source, unless the setting now names another source."""
        sources = self._with_copies(dict(saved.contents))
        return sources.without_copies(
            [name for name in _FILES_OF if saved.settings.get(name) != getattr(self, name)]
        )

    def with_files(self, settings: Collection[str]) -> "Sources":
        """Of these settings, each that names a file on this machine is read from there."""
        paths = {name: getattr(self, name) for name in _FILES_OF if name in settings}
        if is_nltk_id(self.thesaurus):
            paths.pop("thesaurus", None)
        return self.without_copies(
            [name for name, path in paths.items() if Path(path).expanduser().exists()]
        )

    def without_copies(self, settings: Collection[str]) -> "Sources":
        dropped = {file for name in settings for file in _FILES_OF[name]}
        copies = {file: data for file, data in self._copies.items() if file not in dropped}
        return self._with_copies(copies)


def _notice(name: str, read: Callable[[], str]) -> bytes:
    """If the source has none, or is not on this machine, the notice says where to look."""
    text = ""
    with suppress(SanWsdError, OSError):
        text = read()
    return (text or f"This pipeline holds a copy of {name}, under that work's licence.\n").encode()


def _checked_path(name: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike) or not value:
        raise SettingError(f"`{name}` must be a name or a path, as a string, not {value!r}.")
    return os.fspath(value)
