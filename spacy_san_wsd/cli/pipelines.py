"""From the command line's options to a spaCy pipeline."""

from typing import TYPE_CHECKING, cast

from spacy_san_wsd.errors import MissingDataError

if TYPE_CHECKING:
    from spacy.language import Language

    from spacy_san_wsd.pipeline.component import SenseDisambiguator

FACTORY = "san_wsd"


def load_pipeline(model: str, **settings: str | None) -> "tuple[Language, SenseDisambiguator]":
    """The pipeline and its loaded component. A saved one keeps each setting that is `None`."""
    import spacy

    given = {name: value for name, value in settings.items() if value is not None}
    try:
        nlp = spacy.load(model)
    except OSError:
        raise MissingDataError(
            f"spaCy cannot load {model!r}. Give --model a pipeline's folder, "
            f"or run: python -m spacy download {model}"
        ) from None
    name = next((name for name, kind in nlp.pipe_factories.items() if kind == FACTORY), None)
    if name is None:
        name = FACTORY
        nlp.add_pipe(FACTORY, config=given)
    elif given:
        nlp = spacy.load(model, config={"components": {name: given}})
    component = cast("SenseDisambiguator", nlp.get_pipe(name))
    component.load()
    return nlp, component
