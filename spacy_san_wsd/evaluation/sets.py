"""The all-words evaluation sets of Raganato, Camacho-Collados and Navigli (2017)."""

import hashlib
import os
import warnings
from dataclasses import dataclass
from pathlib import Path

from spacy_san_wsd.corpora.corpus import Corpus
from spacy_san_wsd.corpora.evaluation_xml import read_evaluation_xml
from spacy_san_wsd.errors import InputError, MissingDataError, SettingError
from spacy_san_wsd.evaluation.keys import Keys, read_keys
from spacy_san_wsd.storage.cache import cache_folder

# A pinned copy, since the authors' own page has no TLS.
SOURCE = (
    "https://raw.githubusercontent.com/HSLCY/GlossBERT/"
    "64d282d5bae75064fc1a0b35fae8b250538411ec/Evaluation_Datasets"
)
DATA, GOLD = ".data.xml", ".gold.key.txt"
# The SHA-256 of each set's data file and gold file.
CHECKSUMS = {
    "senseval2": (
        "5f5fe6a74fdd4ee85ca271c49a3b88131e4a7ba04a11a1392c1333efcbfe9be9",
        "1e1c43116dadc796763c59f66cc61aa204cfb1886e5825836a96cf9b96a056e8",
    ),
    "senseval3": (
        "ecd472808c5f3873b0e90fda6182519e5ed6081929435a67eb7f2c5a8fd36839",
        "1faa09ca47a9c4627c0c1078dfc30e39c16d6ce728a532cc670007fbca0be70e",
    ),
    "semeval2007": (
        "ff0cb1350acf7d0bf09f05b18c537870c8205f12daa2510099674a227c149f38",
        "06dce0b5892bb5c625ebfd8755d1a31a5a04df6882709aa29c1dcd44befb3b41",
    ),
    "semeval2013": (
        "58682da53cdb24e7563f9a77bc357616eee6863399c2be62f8927c9d5eb20245",
        "3dcedb0b9bed2906c3651d089236801c5353198ba6eda0575f864e3d18ee81cc",
    ),
    "semeval2015": (
        "e0804170a39fac9d0da6c707b0b974d493a385743557a40626abf36609372650",
        "3a15c65607f27efb3846a71a303b21d0916b5bb527348bf27f526d6770301eaf",
    ),
    "ALL": (
        "27a9da01b6d4a1e4dc7c76d15148a38eaa56cc0df371cae4416d04e541b6fe36",
        "0bf2ffc38f572587c72b59ea928da676423b99b5a54bd1a83eb4848b517d3170",
    ),
}


@dataclass(frozen=True, eq=False)
class EvaluationSet:
    name: str
    corpus: Corpus  # Its labels are instance ids. The senses are only in `gold`.
    gold: Keys


def load_set(name: str, downloads: Path | None = None) -> EvaluationSet:
    """`name` is a standard set, or the path of a `.data.xml` with a `.gold.key.txt` beside it.

    A standard set is read from the folder that SAN_WSD_ASSETS names. Without that, it is
    downloaded once into `downloads`, or into the cache.
    """
    if name.endswith(DATA):
        data, gold = Path(name), Path(name.removesuffix(DATA) + GOLD)
    elif name in CHECKSUMS:
        data, gold = (
            _find(f"{name}/{name}{suffix}", checksum, downloads or cache_folder() / "evaluation")
            for suffix, checksum in zip((DATA, GOLD), CHECKSUMS[name], strict=True)
        )
    else:
        raise SettingError(
            f"No set is called {name!r}. Use {', '.join(CHECKSUMS)}, or a path ending in {DATA}."
        )
    corpus, keys = read_evaluation_xml(data), read_keys(gold)
    if unmatched := (set(corpus.labels.vocabulary.tolist()) - {""}) ^ set(keys):
        raise InputError(
            f"{data} and {gold} must list the same instances, but {min(unmatched)} is in only one."
        )
    return EvaluationSet(data.name.removesuffix(DATA), corpus, keys)


def _find(file: str, checksum: str, downloads: Path) -> Path:
    local = os.environ.get("SAN_WSD_ASSETS")
    if not local:
        return _download(f"{SOURCE}/{file}", checksum, downloads / file)
    path = Path(local).expanduser() / file
    if not path.is_file():
        raise MissingDataError(
            f"There is no {path}. Point SAN_WSD_ASSETS at a folder that holds {file}, "
            "or unset it to download the sets."
        )
    if hashlib.sha256(path.read_bytes()).hexdigest() != checksum:
        warnings.warn(f"{path} differs from the published file.", stacklevel=2)
    return path


def _download(url: str, checksum: str, path: Path) -> Path:
    """pooch checks a file that is already there, and moves a new one into place only if whole."""
    import pooch

    try:
        pooch.retrieve(url, f"sha256:{checksum}", fname=path.name, path=path.parent)
    except (OSError, ValueError) as error:
        raise MissingDataError(
            f"Cannot download {path.name} from {url} ({error}). "
            "Try again, or point SAN_WSD_ASSETS at a folder that holds the sets."
        ) from None
    return path
