"""CoNLL-U, which must be in Unicode's composed form, NFC."""

from collections.abc import Iterator
from itertools import chain
from unicodedata import is_normalized, normalize

from spacy.tokens import Token

from spacy_san_wsd.bulk.records import Documents
from spacy_san_wsd.bulk.rows import Part
from spacy_san_wsd.bulk.writers.lines import one_line, one_word


def conllu_sentences(part: Part) -> list[str]:
    """Each lacks its id, which depends on the parts before."""
    sentences = ([token for token in each if not token.is_space] for each in part.doc.sents)
    return [_sentence(words) for words in sentences if words]


def write_conllu(documents: Documents[list[str]]) -> Iterator[str]:
    for record, parts in documents:
        # A slash in a sentence's id is reserved for parallel treebanks.
        name = _column(one_word(record.id)).replace("/", "%2F")
        for number, sentence in enumerate(chain.from_iterable(parts)):
            if number == 0:
                yield f"# newdoc id = {_column(one_line(record.id))}\n"
            yield f"# sent_id = {name}.s{number:03}\n{sentence}\n"


def _sentence(words: list[Token]) -> str:
    ids = {token.i: place for place, token in enumerate(words, 1)}
    text = "".join(_column(token.text) + ("" if _is_joined(token) else " ") for token in words)
    return f"# text = {text.rstrip()}\n" + "".join(_line(token, ids) for token in words)


def _line(token: Token, ids: dict[int, int]) -> str:
    head = relation = ""
    if token.dep_:
        parent = next((ids[above.i] for above in token.ancestors if above.i in ids), 0)
        head, relation = str(parent), token.dep_ if parent else "root"
    misc = []
    if sense := token._.sense:
        misc += ["Sense=" + sense.replace("|", r"\p"), f"SenseScore={token._.sense_score:.3f}"]
    if _is_joined(token):
        misc.append("SpaceAfter=No")
    tags = (token.lemma_, token.pos_, token.tag_, str(token.morph))
    columns = (str(ids[token.i]), token.text, *tags, head, relation, "", "|".join(misc))
    return "\t".join(map(_column, columns)) + "\n"


def _is_joined(token: Token) -> bool:
    if token.whitespace_ or token.i + 1 == len(token.doc) or token.nbor().is_space:
        return False
    # A token that starts with an accent would merge with this one.
    return is_normalized("NFC", _column(token.text) + _column(token.nbor().text))


def _column(value: str) -> str:
    return normalize("NFC", " ".join(value.split())) or "_"
