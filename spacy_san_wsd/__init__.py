"""Word sense disambiguation for spaCy, by spreading activation over WordNet.

Every spaCy `Language` in the environment imports this file, so it must stay light.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy_san_wsd.pipeline.extensions import register_extensions
    from spacy_san_wsd.pipeline.meanings import Sense
    from spacy_san_wsd.pipeline.synset import Synset
    from spacy_san_wsd.viewer.page import render

__version__ = "0.2.0"
__all__ = ["Sense", "Synset", "register_extensions", "render"]

_HOMES = {
    "Sense": "pipeline.meanings",
    "Synset": "pipeline.synset",
    "register_extensions": "pipeline.extensions",
    "render": "viewer.page",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
