"""`san-wsd train`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from spacy_san_wsd.cli.options import (
    DEFAULT_MODEL,
    EncodingOption,
    ExtraSensesOption,
    MethodOption,
    ModelOption,
    ThesaurusOption,
    UsageOption,
    component_config,
)
from spacy_san_wsd.cli.output import check_pipeline_folder, save_pipeline, write_text
from spacy_san_wsd.errors import InputError
from spacy_san_wsd.methods.checks import check_choice


def train(
    labelled: Annotated[
        list[Path],
        Argument(help="DocBins, evaluation XML, or JSON Lines from `annotate`, once corrected."),
    ],
    output: Annotated[Path, Option("--output", "-o", help="A folder for the taught pipeline.")],
    method: MethodOption = None,
    model: ModelOption = DEFAULT_MODEL,
    thesaurus: ThesaurusOption = None,
    extra_senses: ExtraSensesOption = None,
    usage: UsageOption = None,
    input_format: Annotated[
        str | None, Option(help="docbin, xml, jsonl or json, in place of going by the suffix.")
    ] = None,
    encoding: EncodingOption = None,
) -> None:
    """Learn from labelled text, report the gain on held-out documents, and save a pipeline."""
    from spacy_san_wsd.bulk.folders import find_files
    from spacy_san_wsd.bulk.inputs import Reader
    from spacy_san_wsd.bulk.labels import KINDS, read_labelled
    from spacy_san_wsd.bulk.loading import open_pipeline
    from spacy_san_wsd.bulk.runner import Runner
    from spacy_san_wsd.evaluation.teaching import teach

    if input_format is not None:
        check_choice("--input-format", input_format, KINDS)
    check_pipeline_folder(output)
    reader, files = Reader(input_format, None, encoding), find_files(labelled)
    # A folder of evaluation XML holds the keys too.
    files = [file for file in files if file in labelled or reader.kind_of(file) in KINDS]
    if inside := [file for file in files if output.resolve() in file.resolve().parents]:
        raise InputError(f"{inside[0]} lies in the output folder. Save somewhere else.")
    config = component_config(method, thesaurus, extra_senses, usage=usage)
    runner = Runner(model, config)
    outcome = teach(runner, list(read_labelled(files, reader, runner.nlp, _gold_keys)))
    # The runner's pipeline is cut down for its own work, so a whole one is saved.
    nlp, component = open_pipeline(model, config)
    component.from_bytes(runner.component.to_bytes())
    save_pipeline(nlp.to_disk, output)
    report = "One document is too few to hold any out, so the gain was not measured.\n"
    if outcome.held_out:
        report = (
            f"Held out: {outcome.held_out:,} of the documents, "
            f"with {outcome.words:,} labelled words\n"
            f"Accuracy before: {outcome.before}\n"
            f"Accuracy after:  {outcome.after}\n"
        )
    write_text(f"{report}Learnt from all {outcome.labels:,} labels, and saved to {output}\n")


def _gold_keys(data: Path) -> dict:
    from spacy_san_wsd.evaluation.keys import read_keys
    from spacy_san_wsd.evaluation.sets import DATA, GOLD

    name = data.name.removesuffix(".gz")
    keys = data.with_name(name.removesuffix(DATA).removesuffix(".xml") + GOLD)
    if not keys.is_file():
        raise InputError(f"{data} needs its senses beside it, in {keys.name}.")
    return dict(read_keys(keys))
