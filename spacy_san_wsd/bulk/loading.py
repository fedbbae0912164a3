"""From a model's name and some settings to a pipeline that has the component."""

from collections.abc import Mapping
from typing import Any, cast

import spacy
from spacy.language import Language

from spacy_san_wsd.errors import MissingDataError
from spacy_san_wsd.pipeline.component import SenseDisambiguator

FACTORY = "san_wsd"
BLANK_MODEL = "blank:en"  # For text that brings its own tags.


def load_pipeline(model: str, config: Mapping[str, Any]) -> tuple[Language, SenseDisambiguator]:
    nlp, component = open_pipeline(model, config)
    component.load()
    return nlp, component


def open_pipeline(model: str, config: Mapping[str, Any]) -> tuple[Language, SenseDisambiguator]:
    """With no tables loaded yet. A saved component keeps each setting that is absent or `None`."""
    given = {name: value for name, value in config.items() if value is not None}
    nlp = _load_model(model)
    name = next((name for name, kind in nlp.pipe_factories.items() if kind == FACTORY), None)
    if name is None:
        name = FACTORY
        nlp.add_pipe(FACTORY, config=given)
    elif given:
        nlp = _load_model(model, config={"components": {name: given}})
    component = cast(SenseDisambiguator, nlp.get_pipe(name))
    component.reread(given)
    return nlp, component


def _load_model(model: str, **options: Any) -> Language:
    try:
        return spacy.load(model, **options)
    except OSError:
        remedy = "Give the folder that `nlp.to_disk` wrote."
        if model.isidentifier():
            remedy = f"Give a pipeline's folder, or run: python -m spacy download {model}"
        raise MissingDataError(f"spaCy cannot load the model {model!r}. {remedy}") from None
