"""`san-wsd explain`."""

import json
import re
from dataclasses import asdict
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
    UsageOption,
    component_config,
)
from spacy_san_wsd.cli.output import format_of, write_text
from spacy_san_wsd.errors import InputError
from spacy_san_wsd.methods.checks import check_choice

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

FORMAT_OF_SUFFIX = {
    **dict.fromkeys(("", ".txt", ".text"), "text"),
    ".json": "json",
    **dict.fromkeys((".html", ".htm"), "html"),
}


def explain(
    text: Annotated[str, Argument(help="The text, in quotes.")],
    word: Annotated[str, Argument(help="A word or expression in it.")],
    nth: Annotated[int, Option(min=1, help="Which use of the word, if there are several.")] = 1,
    output_format: Annotated[
        str | None,
        Option(
            "--format",
            "-f",
            help="text, json or html. "
            "The default is text, unless the suffix of --output says otherwise.",
        ),
    ] = None,
    output: OutputOption = None,
    method: MethodOption = None,
    model: ModelOption = DEFAULT_MODEL,
    thesaurus: ThesaurusOption = None,
    extra_senses: ExtraSensesOption = None,
    usage: UsageOption = None,
    min_score: MinScoreOption = None,
) -> None:
    """Show a word's candidate senses, and why the best one won."""
    from spacy_san_wsd.bulk.runner import shared_runner
    from spacy_san_wsd.viewer.page import render

    output_format = output_format or format_of(output, FORMAT_OF_SUFFIX)
    check_choice("--format", output_format, ("text", "json", "html"))
    config = component_config(method, thesaurus, extra_senses, min_score, usage)
    runner = shared_runner(model, config)
    token = _find([doc for _, doc in next(runner.annotate([text]))], word, nth)
    explanation = runner.component.explain(token)
    if output_format == "html":
        write_text(render(token.doc, explanation), output)
    elif output_format == "json":
        write_text(json.dumps(asdict(explanation), indent=2) + "\n", output)
    else:
        write_text(f"{explanation}\n", output)


def _find(docs: list["Doc"], word: str, nth: int) -> "Token":
    """The first token of a use of the word, in any case. Failing that, of a form of it."""
    pattern = r"\s+".join(map(re.escape, word.split()))
    spans = (
        doc.char_span(*found.span())
        for doc in docs
        for found in re.finditer(pattern, doc.text, re.I)
    )
    uses = [span[0] for span in spans if span]
    uses = uses or [token for doc in docs for token in doc if token.lemma_.lower() == word.lower()]
    if not uses:
        raise InputError(f'{word!r} is not a word of the text. Use: san-wsd explain "TEXT" WORD')
    if nth > len(uses):
        raise InputError(f"--nth can be at most {len(uses)}, the number of uses of {word!r}.")
    return uses[nth - 1]
