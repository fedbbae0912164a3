"""`san-wsd score`."""

import json
import warnings
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from spacy_san_wsd.cli.output import write_text
from spacy_san_wsd.errors import InputError
from spacy_san_wsd.evaluation import scores
from spacy_san_wsd.evaluation.keys import read_keys


def score(
    gold: Annotated[Path, Argument(help="The right sense keys.")],
    answers: Annotated[Path, Argument(help="Any system's answers, in the same format.")],
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Score an answer file against a gold file."""
    right, given = read_keys(gold), read_keys(answers)
    if not right:
        raise InputError(f"{gold} holds no keys. Each line needs an instance id and a sense key.")
    if unknown := [instance for instance in given if instance not in right]:
        problem = f"{len(unknown)} of the ids in {answers}, such as {unknown[0]}, are not in {gold}"
        if len(unknown) == len(given):
            raise InputError(f"All {problem}. Give the gold file of the set that was answered.")
        warnings.warn(f"{problem}, and are left out.", stacklevel=1)
    result = scores.score(right, given)
    if as_json:
        write_text(json.dumps(asdict(result), indent=2) + "\n")
    else:
        write_text(
            f"Answered   {result.answered} of {result.words}\n"
            f"Precision  {result.precision}\nRecall     {result.recall}\nF1         {result.f1}\n"
        )
