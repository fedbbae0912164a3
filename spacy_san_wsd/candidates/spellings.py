"""British spellings, and the American ones under which WordNet has most words and counts."""

import re

LONGEST_WORD = 40  # No other spellings are tried for a longer token, which keeps the cost linear.

_BRITISH = re.compile(
    r"our(?<=\w{5})|re(?<=\w[bcgtv]re)(?=s?$)|is(?<=\w{5})(?=[ei]|ation|abl)|ys(?=[ei])|enc(?=e)"
    r"|ogue|mme(?=s?$)|ll(?<=\w{6})(?=ed|ing|er|or|ous)|ae|oe(?=\w\w)"
)
_AMERICAN = {
    "our": "or",
    "re": "er",
    "is": "iz",
    "ys": "yz",
    "enc": "ens",
    "ogue": "og",
    "mme": "m",
    "ll": "l",
    "ae": "e",
    "oe": "e",
}


def american_spellings(word: str) -> list[str]:
    """What the word would be if it were British. Most results are no word at all."""
    if len(word) > LONGEST_WORD or not _BRITISH.search(word):
        return []
    each = [
        word[: found.start()] + _AMERICAN[found[0]] + word[found.end() :]
        for found in _BRITISH.finditer(word)
    ]
    return list(dict.fromkeys([_BRITISH.sub(lambda found: _AMERICAN[found[0]], word), *each]))
