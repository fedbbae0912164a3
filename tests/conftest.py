import os
from pathlib import Path

import pytest
import spacy
from hypothesis import settings

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.thesaurus.load import load_thesaurus

settings.register_profile("repeatable", derandomize=True, deadline=None, max_examples=50)
settings.load_profile("repeatable")


@pytest.fixture(scope="session")
def wordnet():
    return load_thesaurus()


@pytest.fixture(scope="session")
def knowledge(wordnet):
    return Knowledge.of(wordnet)


@pytest.fixture(scope="session")
def require():
    """Skip a test whose outside data is absent. CI has all of it, so there the test fails."""

    def check(present, reason):
        if not present:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)

    return check


@pytest.fixture(scope="session")
def evaluation_sets(require):
    """The folder that holds `<set>/<set>.data.xml` and `<set>/<set>.gold.key.txt`."""
    folder = Path(os.environ.get("SAN_WSD_ASSETS") or Path(__file__).parents[1] / "assets")
    require((folder / "ALL").is_dir(), "needs the evaluation sets: point SAN_WSD_ASSETS at them")
    return folder


@pytest.fixture(scope="session")
def nlp():
    """en_core_web_sm with the default component."""
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("san_wsd")
    return nlp


@pytest.fixture(scope="session")
def plain():
    """en_core_web_sm alone. `plain.create_pipe` makes a component without adding it."""
    return spacy.load("en_core_web_sm")
