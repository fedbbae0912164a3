"""`san-wsd evaluate`."""

import json
import logging
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from spacy_san_wsd.cli.options import DEFAULT_MODEL, THESAURUS_HELP, ExtraSensesOption
from spacy_san_wsd.cli.output import write_text
from spacy_san_wsd.corpora.corpus import Corpus
from spacy_san_wsd.errors import SettingError
from spacy_san_wsd.evaluation.answers import Answers, answer, keys_of, sentences_as_documents
from spacy_san_wsd.evaluation.keys import format_keys
from spacy_san_wsd.evaluation.masc import as_evaluation_set, load_masc
from spacy_san_wsd.evaluation.report import Report, report, results_table
from spacy_san_wsd.evaluation.sets import CHECKSUMS, DATA, load_set
from spacy_san_wsd.methods.checks import check_choice
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.names import METHODS, method_named
from spacy_san_wsd.thesaurus.load import DEFAULT_THESAURUS

logger = logging.getLogger(__name__)

BASELINES = ("first_sense", "random")


def evaluate(
    method: Annotated[
        list[str],
        Option(
            "--method", "--methods", help="Names, with commas between. The baselines always run."
        ),
    ] = ["san", "san_paper", "irad"],  # noqa: B006
    sets: Annotated[
        list[str],
        Option("--sets", "--set", help=f"Some of {', '.join(CHECKSUMS)}, or your own NAME{DATA}."),
    ] = ["senseval2", "senseval3"],  # noqa: B006
    raw_text: Annotated[
        bool, Option("--raw-text", help="Start from plain text, with spaCy's tokens and tags.")
    ] = False,
    sentences: Annotated[
        bool, Option("--sentences", help="Treat each sentence as a document of its own.")
    ] = False,
    model: Annotated[str, Option(help="The spaCy pipeline for --raw-text.")] = DEFAULT_MODEL,
    thesaurus: Annotated[str, Option(help=THESAURUS_HELP)] = DEFAULT_THESAURUS,
    extra_senses: ExtraSensesOption = None,
    output: Annotated[
        Path, Option("--output", "-o", help="The folder for metrics and answer files.")
    ] = Path("metrics"),
    assets: Annotated[
        Path | None, Option(help="The folder to download sets into, in place of the cache.")
    ] = None,
    masc: Annotated[
        Path | None, Option(help="The MASC archive, to score its held-out documents as well.")
    ] = None,
) -> None:
    """Score methods on sense-labelled text, beside the baselines."""
    from spacy_san_wsd.pipeline.sources import Sources

    thesaurus = _unquoted(thesaurus)
    methods = _split([*method, *BASELINES])
    for name in methods:
        check_choice("--method", name, METHODS)
    chosen = [load_set(name, assets) for name in _split(sets)]
    if masc is not None:
        chosen.append(as_evaluation_set("masc", load_masc(masc, held_out=True)))
    reports: dict[str, dict[str, Report]] = {each.name: {} for each in chosen}
    if not chosen or len(reports) < len(chosen):
        raise SettingError("Give --sets one or more sets, each with a name of its own.")
    knowledge = Sources(thesaurus, extra_senses).knowledge
    settings = {"thesaurus": thesaurus, "extra_senses": extra_senses}
    # Runs under other conditions get other file names, so that none overwrites another.
    conditions = {
        "raw_text": raw_text,
        "sentences": sentences,
        Path(thesaurus).name: thesaurus != DEFAULT_THESAURUS,
        "extra_senses": extra_senses is not None,
    }
    suffix = "".join(f".{condition}" for condition, holds in conditions.items() if holds)
    output.mkdir(parents=True, exist_ok=True)
    for name in methods:
        logger.info("Running %s", name)
        run = _on_raw_text(model, name, settings) if raw_text else _on_tagged_text(name, knowledge)
        for each in chosen:
            answers = run(sentences_as_documents(each.corpus) if sentences else each.corpus)
            result = reports[each.name][name] = report(each, knowledge.thesaurus, answers)
            metrics = {"set": each.name, "method": name, **settings, **asdict(result)}
            stem = f"{each.name}.{name}{suffix}"
            write_text(json.dumps(metrics, indent=2) + "\n", output / f"{stem}.json")
            write_text(format_keys(keys_of(answers)), output / f"{stem}.key.txt")
    write_text(f"Percentages, with 95% intervals.\n\n{results_table(reports)}\n")
    logger.info("Wrote the metrics and the answers to %s", output)


def _split(values: list[str]) -> list[str]:
    names = ",".join(map(_unquoted, values)).split(",")
    return list(dict.fromkeys(filter(None, map(str.strip, names))))


def _unquoted(value: str) -> str:
    """project.yml quotes its variables for the sake of spaces, and on Windows the quotes arrive."""
    return value.removeprefix('"').removesuffix('"')


def _on_tagged_text(method: str, knowledge: Knowledge) -> Callable[[Corpus], Answers]:
    scorer = method_named(method).prepare(knowledge)
    return partial(answer, thesaurus=knowledge.thesaurus, scorer=scorer)


def _on_raw_text(
    model: str, method: str, settings: dict[str, str | None]
) -> Callable[[Corpus], Answers]:
    from spacy_san_wsd.bulk.loading import load_pipeline
    from spacy_san_wsd.evaluation.raw_text import answer_raw_text

    nlp, _ = load_pipeline(model, {"method": method, **settings})
    return partial(answer_raw_text, nlp)
