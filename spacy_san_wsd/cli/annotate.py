"""The options of `san-wsd annotate`, and the order of its steps."""

import os
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from spacy_san_wsd.cli.options import (
    DEFAULT_MODEL,
    ExtraSensesOption,
    MethodOption,
    MinScoreOption,
    ModelOption,
    OutputOption,
    ThesaurusOption,
    component_config,
)
from spacy_san_wsd.cli.output import open_output
from spacy_san_wsd.errors import InputError, SettingError
from spacy_san_wsd.methods.checks import check_choice

if TYPE_CHECKING:
    from spacy_san_wsd.bulk.work import Result

FORMAT_OF_SUFFIX = {
    ".jsonl": "jsonl",
    ".conllu": "conllu",
    ".spacy": "docbin",
    ".html": "html",
    ".key": "key",
}


def annotate(
    paths: Annotated[
        list[Path] | None,
        Argument(help="Files and folders. With none, or -, standard input.", show_default=False),
    ] = None,
    output_format: Annotated[
        str | None,
        Option(
            "--format",
            "-f",
            help="table, jsonl, conllu, docbin, html or key. "
            "The default is table, unless the suffix of --output says otherwise.",
        ),
    ] = None,
    output: OutputOption = None,
    method: MethodOption = None,
    model: ModelOption = DEFAULT_MODEL,
    thesaurus: ThesaurusOption = None,
    extra_senses: ExtraSensesOption = None,
    min_score: MinScoreOption = None,
    n_process: Annotated[int, Option(min=1, help="How many processes to work in.")] = 1,
    input_format: Annotated[
        str | None, Option(help="text, jsonl, docbin or xml, in place of going by the suffix.")
    ] = None,
    text_field: Annotated[
        str | None, Option(help="The JSON Lines field that holds the text, if not `text`.")
    ] = None,
    encoding: Annotated[str | None, Option(help="The input's encoding, if not UTF-8.")] = None,
) -> None:
    """Give senses to text files, folders, JSON Lines, DocBin files or evaluation XML."""
    from spacy_san_wsd.bulk.formats import FORMATS
    from spacy_san_wsd.bulk.inputs import KIND_OF_SUFFIX, STDIN, Reader, find_files
    from spacy_san_wsd.bulk.loading import BLANK_MODEL
    from spacy_san_wsd.bulk.work import Job, results

    output_format = output_format or FORMAT_OF_SUFFIX.get(output.suffix if output else "", "table")
    check_choice("--format", output_format, FORMATS)
    if input_format is not None:
        check_choice("--input-format", input_format, dict.fromkeys(KIND_OF_SUFFIX.values()))
    if output_format == "docbin" and output is None and sys.stdout.isatty():
        raise SettingError("A DocBin is not text. Give --output a file for it.")
    if not paths and sys.stdin.isatty():
        raise SettingError("Name a file or a folder to annotate, or pipe some text in.")
    reader = Reader(input_format, text_field, encoding)
    files = find_files(paths or [STDIN])
    _check_apart([file for file in files if file != STDIN], output)
    total = None
    if output is not None and all(file != STDIN and file.is_file() for file in files):
        # A bad record would cost the whole run's work, so look for one before starting.
        total = sum(1 for _ in reader.records(files))
    if model == DEFAULT_MODEL and all(reader.kind_of(file) == "xml" for file in files):
        model = BLANK_MODEL
    job = Job(model, component_config(method, thesaurus, extra_senses, min_score), output_format)
    with open_output(output) as stream:
        job.runner()  # Loaded here, a bad setting fails once, and forked workers share it.
        with closing(results(job, reader.records(files), n_process)) as done:
            FORMATS[output_format].join(_with_progress(done, total, output), stream)


def _check_apart(files: list[Path], output: Path | None) -> None:
    if output is not None and not output.exists():
        return
    written = os.fstat(sys.stdout.fileno()) if output is None else output.stat()
    for file in files:
        if file.is_file() and os.path.samestat(file.stat(), written):
            raise InputError(f"{file} is both an input and the output. Write somewhere else.")


def _with_progress(
    done: Iterable["Result"], total: int | None, output: Path | None
) -> Iterator[bytes]:
    from tqdm import tqdm

    unanswered, example = 0, ""
    # A bar would garble results on the same terminal, and fill a log if drawn as often.
    with tqdm(
        total=total,
        unit=" docs",
        delay=1,
        mininterval=0.2 if sys.stderr.isatty() else 10,
        disable=output is None and sys.stdout.isatty(),
    ) as progress:
        for result in done:
            yield result.output
            progress.update(result.documents)
            unanswered += len(result.unanswered)
            example = example or next(iter(result.unanswered), "")
    if unanswered:
        warnings.warn(
            f"{unanswered} of the instances, such as {example}, got no sense: the thesaurus has no "
            "entry for their lemma and part of speech, or a setting leaves them out.",
            stacklevel=1,
        )
