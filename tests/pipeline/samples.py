TEXTS = [
    "She sat on the bank of the river and ate ice\ncream.",
    "",
    "The bank raised the interest rate, so we turned the offer down.",
    "SENATE PASSES NEW LAW\n\nPresident Bush signed it in New York.",
    " \n",
    "piano",
]
KUBELET = {
    "id": "local:kubelet",
    "lemmas": ["kubelet", "node agent", ".NET", "5G"],
    "pos": "NOUN",
    "definition": "a program that starts the containers on one computer of a cluster",
    "hypernyms": ["program%1:10:02::"],
}
PYTHON = {
    "id": "local:python",
    "lemmas": ["Python"],
    "pos": "NOUN",
    "definition": "a programming language for writing software and scripts",
    "hypernyms": ["programming_language%1:10:00::"],
}


def summary(doc):
    """Everything that the component wrote."""
    tokens = [
        (
            t._.sense,
            t._.sense_score,
            t._.sense_candidates,
            t._.supersense,
            t._.synset,
            t._.word_sense,
        )
        for t in doc
    ]
    return tokens, [(span.start, span.end, span.label_) for span in doc.spans["senses"]]


def senses(doc):
    return [token._.sense for token in doc]
