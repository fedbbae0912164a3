"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from spacy_san_wsd.methods.names import METHODS

DEFAULT_MODEL = "en_core_web_sm"

MethodOption = Annotated[str, Option(help=f"One of {', '.join(METHODS)}.")]
ModelOption = Annotated[str, Option(help="A spaCy pipeline's name or folder.")]
ThesaurusOption = Annotated[
    str, Option(help="An NLTK data id, a WordNet database folder or a WN-LMF file.")
]
ExtraSensesOption = Annotated[str | None, Option(help="A JSON Lines file of your own senses.")]
OutputOption = Annotated[
    Path | None, Option("--output", "-o", help="A file to write in place of standard output.")
]
