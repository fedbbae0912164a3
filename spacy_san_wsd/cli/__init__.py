"""The `san-wsd` command. Each command imports what is slow only when it runs."""

import logging
import signal
import sys
import warnings

import typer

from spacy_san_wsd.cli import annotate, download, evaluate, explain, info, score, senses, train
from spacy_san_wsd.errors import SanWsdError

app = typer.Typer(
    help="Word sense disambiguation for spaCy.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(download.download)
app.command()(annotate.annotate)
app.command()(explain.explain)
app.command()(senses.senses)
app.command()(train.train)
app.command()(evaluate.evaluate)
app.command()(score.score)
app.command()(info.info)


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
