"""Reads more-cases.txt, whose first lines give the notation."""

import re
from pathlib import Path

MARK = re.compile(r"\[([^\]=~]+)([=~])([^\]]*)\]")
LINES = [
    line
    for line in Path(__file__).with_name("more-cases.txt").read_text("utf-8").splitlines()
    if line and not line.startswith("#")
]


def text_of(line):
    return MARK.sub(r"\1", line)


def faults(line, doc):
    found = []
    for mark in MARK.finditer(line):
        word, relation, wanted = mark.groups()
        start = len(text_of(line[: mark.start()]))
        token = doc.char_span(start, start + len(word), alignment_mode="expand")[0]
        candidates = [sense for sense, _ in token._.sense_candidates]
        senses = candidates if relation == "~" else [token._.sense]
        if not any(is_of(sense, option) for sense in senses for option in wanted.split("|")):
            found.append(f"{word} ({token.tag_} {token.dep_} {token.ent_type_}): {token._.sense!r}")
    return found


def is_of(sense, option):
    if not option or "%" in option:
        return sense == option
    lemma, _, pos = option.partition(":")
    kinds = {"": "12345", "n": "1", "v": "2", "a": "35", "r": "4"}[pos]
    return sense.startswith(tuple(f"{lemma}%{kind}" for kind in kinds))
