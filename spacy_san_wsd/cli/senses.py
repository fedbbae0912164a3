"""`san-wsd senses`."""

from typing import Annotated

from typer import Argument, Option

from spacy_san_wsd.cli.options import ExtraSensesOption, ThesaurusOption, component_config
from spacy_san_wsd.cli.output import write_text
from spacy_san_wsd.errors import InputError


def senses(
    word: Annotated[list[str], Argument(help="A word or an expression, in any inflection.")],
    pos: Annotated[str | None, Option(help="NOUN, VERB, ADJ or ADV.")] = None,
    model: Annotated[str | None, Option(help="A saved pipeline, for its thesaurus.")] = None,
    thesaurus: ThesaurusOption = None,
    extra_senses: ExtraSensesOption = None,
) -> None:
    """List a word's sense keys, with those of one coarse meaning together."""
    from spacy_san_wsd.bulk.loading import BLANK_MODEL, open_pipeline
    from spacy_san_wsd.bulk.writers.lines import one_line

    text = " ".join(word)
    _, wsd = open_pipeline(model or BLANK_MODEL, component_config(None, thesaurus, extra_senses))
    found = wsd.senses(text, pos)
    if not found:
        wanted = repr(text) if pos is None else f"{text!r} as {pos}"
        raise InputError(f"{wsd.thesaurus.name} has no {wanted}. `extra_senses` can add it.")
    width, groups = max(len(sense.key) for sense in found), dict[str, list[str]]()
    for sense in found:
        synset = sense.synset
        meaning = one_line(f"{synset.definition} ({', '.join(synset.lemmas)})")
        groups.setdefault(sense.coarse, []).append(
            f"{sense.key:<{width}}  {synset.pos:<4}  {meaning}\n"
        )
    write_text("\n".join(map("".join, groups.values())))
