import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

from spacy_san_wsd.errors import InputError, MissingDataError, SettingError
from spacy_san_wsd.pipeline.synset import synset_at, synset_of
from spacy_san_wsd.thesaurus.forms import base_forms, normalise
from spacy_san_wsd.thesaurus.load import load_thesaurus
from spacy_san_wsd.thesaurus.parts_of_speech import ADJ, NOUN, VERB


@pytest.fixture
def meaning(wordnet):
    return lambda key: synset_of(wordnet.identity, key)


def test_all_of_wordnet_is_read(wordnet):
    # The totals of wnstats(7WN).
    sizes = len(wordnet.synsets), len(wordnet.senses), len(wordnet.entries)
    assert sizes == (117_659, 206_941, 155_287)
    assert not wordnet.senses.count.flags.writeable


def test_the_identity_that_stored_docs_hold_never_changes(wordnet):
    assert wordnet.identity == "wordnet@64f909991d21"


def test_a_synset_has_its_words_and_gloss(meaning):
    shore = meaning("bank%1:17:01::")
    assert (shore.id, shore.name, shore.pos) == ("09213565-n", "bank.n.01", "NOUN")
    assert shore.definition == "sloping land (especially the slope beside a body of water)"
    assert shore.examples[0] == "they pulled the canoe up on the bank"
    assert meaning("ice_cream%1:13:00::").lemmas == ("ice cream", "icecream")
    assert meaning("enormous%5:00:00:large:00").pos == "ADJ"
    assert pickle.loads(pickle.dumps(shore)).related("hypernym")[0].name == "slope.n.01"


def test_pointers_between_lemmas_and_one_way_pointers_are_relations(meaning):
    assert meaning("bad%3:00:00::") in meaning("good%3:00:01::").related("antonym")
    assert meaning("snore%2:29:00::") in meaning("sleep%2:29:00::").related("is_entailed_by")
    with pytest.raises(SettingError, match="hypernym"):
        meaning("dog%1:05:00::").related("hypernyms")


def test_is_a_follows_kinds_and_instances(meaning):
    dog = meaning("dog%1:05:00::")
    assert dog.is_a("animal%1:03:00::")
    assert dog.is_a(dog)
    assert not meaning("animal%1:03:00::").is_a(dog)
    assert meaning("einstein%1:18:00::").is_a("person%1:03:00::")
    assert not meaning("inhibit%2:41:00::").is_a("restrain%2:41:01::")


def test_to_nltk_gives_the_same_meaning(meaning):
    for key in ("bank%1:17:01::", "enormous%5:00:00:large:00"):
        assert meaning(key).to_nltk().offset() == int(meaning(key).id[:8])


def test_a_thesaurus_that_is_not_here_is_never_stood_in_for():
    with pytest.raises(MissingDataError, match="not loaded"):
        synset_of("wordnet@000000000000", "bank%1:17:01::")


@pytest.mark.parametrize(
    ("form", "pos", "lemmas"),
    [
        ("geese", NOUN, ["goose"]),
        ("glasses", NOUN, ["glasses", "glass"]),
        ("boss", NOUN, ["boss"]),
        ("baking", VERB, ["bake"]),
        ("wider", ADJ, ["wide"]),
    ],
)
def test_base_forms(wordnet, form, pos, lemmas):
    assert base_forms(wordnet, form, pos) == lemmas


def test_normalise():
    assert normalise("Achilles’ CAFÉ") == "achilles'_cafe"


def test_to_nltk_on_many_threads(wordnet):
    synsets = [synset_at(wordnet, index) for index in range(0, 80_000, 40)]
    with ThreadPoolExecutor(8) as threads:
        offsets = list(threads.map(lambda synset: synset.to_nltk().offset(), synsets))
    assert offsets == [int(synset.id[:8]) for synset in synsets]


def test_a_missing_or_wrong_source_is_named(tmp_path):
    with pytest.raises(MissingDataError, match="san-wsd download --thesaurus wordnet99"):
        load_thesaurus("wordnet99")
    with pytest.raises(MissingDataError, match="no thesaurus at"):
        load_thesaurus(str(tmp_path / "absent.xml"))
    with pytest.raises(InputError, match=r"data\.noun"):
        load_thesaurus(str(tmp_path))
    (tmp_path / "data.noun").touch()
    with pytest.raises(InputError, match="wordnet-sense-index"):
        load_thesaurus(str(tmp_path))
    (tmp_path / "index.sense").touch()
    with pytest.raises(InputError, match="not a whole WordNet"):
        load_thesaurus(str(tmp_path))
