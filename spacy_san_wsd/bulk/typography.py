"""Tokens that do not depend on how a text's accents and quotes were typed."""

import re
import unicodedata

from spacy.language import Language
from spacy.tokens import Doc

# JSON can spell half of an emoji, which spaCy cannot encode.
_SURROGATE = re.compile("[\ud800-\udfff]")
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")
# Scraped text keeps these, and spaCy would make one token of "cats.<br".
_TAG = (
    r"</?(?i:a|b|br|div|em|h[1-6]|i|li|ol|p|span|strong|u|ul)(?: [\w-]+=[^<>]{0,500})? ?/?>|&nbsp;"
)
_FANCY = re.compile(
    # Tags, colour codes, and the unseen.
    rf"(?P<code>{_TAG}|\x1b\[[0-9;]*m|[\0-\x08\x0e-\x1b\x7f\u200b\ufeff])"
    r"|[^\W\d_][\u0300-\u036f]{1,4}"  # A letter whose accents are separate characters.
    r"|[‘’“”]"
)


def tokenize(nlp: Language, text: str) -> tuple[Doc, Doc]:
    """The text's tokens, and the same tokens spelt plainly. For a plain text they are one doc."""
    text = _SURROGATE.sub("\ufffd", text)
    places: list[int] = []  # Where each character of the plain text lies in the text.
    end = 0

    def plainly(found: re.Match[str]) -> str:
        nonlocal end
        plain = (
            "\t" if found["code"] else unicodedata.normalize("NFC", found[0]).translate(_STRAIGHT)
        )
        places.extend(range(end, found.start() + min(len(plain), len(found[0]))))
        end = found.end()
        return plain[: len(found[0])]

    plain = nlp.make_doc(_FANCY.sub(plainly, text))
    if not places:
        return plain, plain
    places.extend(range(end, len(text) + 1))
    words = [text[places[token.idx] : places[token.idx + len(token)]] for token in plain]
    for word, token in zip(words, plain, strict=True):
        if token.is_space:
            nlp.vocab[word].is_space = True  # So a control code is never a word's neighbour.
    return Doc(nlp.vocab, words, [bool(token.whitespace_) for token in plain]), plain
