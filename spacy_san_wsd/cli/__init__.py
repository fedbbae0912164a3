"""The `san-wsd` command. Each command imports what is slow only when it runs."""

import logging
import signal
import sys
import warnings

import typer

from spacy_san_wsd.cli.annotate.command import annotate
from spacy_san_wsd.cli.download import download
from spacy_san_wsd.cli.evaluate import evaluate
from spacy_san_wsd.cli.explain import explain
from spacy_san_wsd.cli.info import info
from spacy_san_wsd.cli.score import score
from spacy_san_wsd.errors import SanWsdError

app = typer.Typer(
    help="Word sense disambiguation for spaCy.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (download, annotate, explain, evaluate, score, info):
    app.command()(command)


def main() -> None:
    logger = logging.getLogger("spacy_san_wsd")
    logger.addHandler(logging.StreamHandler())
    logger.setLevel(logging.INFO)
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {message}\n"
    # As an exception, a polite kill lets a half-written output file be removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="san-wsd")
    except (SanWsdError, OSError) as error:
        sys.exit(f"Error: {error}")
