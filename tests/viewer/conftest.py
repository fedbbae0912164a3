import pytest

from spacy_san_wsd.bulk.runner import shared_runner


@pytest.fixture(scope="session")
def explain():
    """A text's doc, and the explanation of one word in it."""

    def explain(text, word, **config):
        runner = shared_runner("en_core_web_sm", config)
        _, doc = next(next(runner.annotate([text])))
        return doc, runner.component.explain(next(token for token in doc if token.text == word))

    return explain
