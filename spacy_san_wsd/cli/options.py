"""The options that several commands share. One left at `None` keeps a saved pipeline's setting."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from spacy_san_wsd.methods.names import METHODS

DEFAULT_MODEL = "en_core_web_sm"
METHOD_HELP = f"One of {', '.join(METHODS)}."
THESAURUS_HELP = "An NLTK data id, a WordNet database folder or a WN-LMF file."

MethodOption = Annotated[str | None, Option(help=METHOD_HELP)]
ModelOption = Annotated[str, Option(help="A spaCy pipeline's name or folder.")]
ThesaurusOption = Annotated[str | None, Option(help=THESAURUS_HELP)]
ExtraSensesOption = Annotated[str | None, Option(help="A JSON Lines file of your own senses.")]
UsageOption = Annotated[str | None, Option(help="A JSON Lines file on how your texts use senses.")]
MinScoreOption = Annotated[float | None, Option(help="Give no sense below this score.")]
EncodingOption = Annotated[str | None, Option(help="The input's encoding, if not UTF-8.")]
OutputOption = Annotated[
    Path | None, Option("--output", "-o", help="A file to write in place of standard output.")
]


def component_config(
    method: str | None = None,
    thesaurus: str | None = None,
    extra_senses: str | None = None,
    min_score: float | None = None,
    usage: str | None = None,
) -> dict[str, Any]:
    return {
        "method": method,
        "thesaurus": thesaurus,
        "extra_senses": extra_senses,
        "min_score": min_score,
        "usage": usage,
    }
