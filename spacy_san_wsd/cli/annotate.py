"""The options of `san-wsd annotate`, and the order of its steps."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from spacy_san_wsd.cli.options import (
    DEFAULT_MODEL,
    EncodingOption,
    ExtraSensesOption,
    MethodOption,
    MinScoreOption,
    ModelOption,
    ThesaurusOption,
    UsageOption,
    component_config,
)
from spacy_san_wsd.cli.output import format_of, save_shards, write_pieces
from spacy_san_wsd.errors import InputError, SettingError
from spacy_san_wsd.methods.checks import check_choice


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
            help="table, jsonl, json, csv, tsv, conllu, docbin, html or key. "
            "The default is table, unless the suffix of --output says otherwise.",
        ),
    ] = None,
    output: Annotated[
        str | None,
        Option(
            "--output",
            "-o",
            metavar="PATH",
            help="A file to write in place of standard output, or a folder for DocBin shards.",
        ),
    ] = None,
    method: MethodOption = None,
    model: ModelOption = DEFAULT_MODEL,
    thesaurus: ThesaurusOption = None,
    extra_senses: ExtraSensesOption = None,
    usage: UsageOption = None,
    min_score: MinScoreOption = None,
    lemmas: Annotated[
        str | None, Option(help="Give a sense to these words only, with commas between.")
    ] = None,
    n_process: Annotated[int, Option(min=1, help="How many processes to work in.")] = 1,
    input_format: Annotated[
        str | None,
        Option(
            help="text, markdown, html, csv, tsv, jsonl, json, conllu, docbin or xml, "
            "in place of going by the suffix."
        ),
    ] = None,
    text_field: Annotated[
        str | None, Option(help="The field or column that holds the text, if not `text`.")
    ] = None,
    encoding: EncodingOption = None,
) -> None:
    """Give senses to text, Markdown, HTML, CSV, JSON, CoNLL-U, DocBin or evaluation XML."""
    from spacy_san_wsd.bulk.folders import find_files
    from spacy_san_wsd.bulk.formats import FORMAT_OF_SUFFIX, FORMATS
    from spacy_san_wsd.bulk.inputs import READERS, Reader
    from spacy_san_wsd.bulk.loading import BLANK_MODEL
    from spacy_san_wsd.bulk.readers.source import STDIN
    from spacy_san_wsd.bulk.work import Job, annotate_records
    from spacy_san_wsd.bulk.writers.docbin import write_shards

    # It comes as a string, since a `Path` forgets a slash at its end.
    path = None if output is None or output == "-" else Path(output)
    is_folder = path is not None and (path.is_dir() or str(output).endswith(("/", os.sep)))
    if is_folder and output_format not in (None, "docbin"):
        raise SettingError(f"Only DocBin shards go in a folder. Name a file for {output_format}.")
    output_format = "docbin" if is_folder else output_format or format_of(path, FORMAT_OF_SUFFIX)
    check_choice("--format", output_format, FORMATS)
    if input_format is not None:
        check_choice("--input-format", input_format, READERS)
    if output_format == "docbin" and path is None and sys.stdout.isatty():
        raise SettingError("A DocBin is not text. Give --output a file for it.")
    if not paths and sys.stdin.isatty():
        raise SettingError("Name a file or a folder to annotate, or pipe some text in.")
    reader = Reader(input_format, text_field, encoding)
    files = find_files(paths or [STDIN])
    _check_apart([file for file in files if file != STDIN], path)
    total = None
    if path is not None and all(file != STDIN and file.is_file() for file in files):
        # A bad record would cost the whole run's work, so look for one before starting.
        total = sum(1 for _ in reader.records(files))
    if model == DEFAULT_MODEL and all(reader.kind_of(file) == "xml" for file in files):
        model = BLANK_MODEL
    extract, write = FORMATS[output_format]
    config = component_config(method, thesaurus, extra_senses, min_score, usage)
    config["lemmas"] = None if lemmas is None else [w for w in lemmas.split(",") if w.strip()]
    job = Job(model, config, extract)
    job.runner()  # Loaded here, a bad setting fails before any output, and forked workers share it.
    with closing(annotate_records(job, reader.records(files), n_process)) as annotated:
        documents = _with_progress(annotated, total, path)
        if path is not None and is_folder:
            save_shards(write_shards(documents), path)
        else:
            write_pieces(write(documents), path)


def _check_apart(files: list[Path], output: Path | None) -> None:
    if output is not None and not output.exists():
        return
    written = os.fstat(sys.stdout.fileno()) if output is None else output.stat()
    for file in filter(Path.is_file, files):
        if any(os.path.samestat(each.stat(), written) for each in (file, file.resolve().parent)):
            raise InputError(f"{file} is both an input and the output. Write somewhere else.")


def _with_progress(
    documents: Iterable[Any], total: int | None, output: Path | None
) -> Iterator[Any]:
    from tqdm import tqdm

    # A bar would garble results on the same terminal, and fill a log if drawn as often.
    yield from tqdm(
        documents,
        total=total,
        unit=" docs",
        delay=1,
        mininterval=0.2 if sys.stderr.isatty() else 10,
        disable=output is None and sys.stdout.isatty(),
    )
