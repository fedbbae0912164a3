"""`san-wsd info`."""

import os
import platform
from importlib import metadata

from spacy_san_wsd import __version__
from spacy_san_wsd.cli.options import DEFAULT_MODEL
from spacy_san_wsd.cli.output import write_text
from spacy_san_wsd.errors import InputError, MissingDataError
from spacy_san_wsd.storage.cache import cache_folder
from spacy_san_wsd.storage.nltk_data import find_corpus

PACKAGES = ("spacy", DEFAULT_MODEL, "nltk", "numpy", "scipy")
PACKAGE_OF_EXTRA = {"encoder": "onnxruntime", "lmf": "wn", "plot": "matplotlib", "spark": "pyspark"}


def info() -> None:
    """Show the versions, data and cache in use."""
    cache = cache_folder()
    tables = sorted({path.name.rpartition("-")[0] for path in cache.glob("*-*") if path.is_dir()})
    size = sum(file.stat().st_size for file in cache.rglob("*") if file.is_file())
    facts = {
        "spacy-san-wsd": __version__,
        "Python": f"{platform.python_version()} on {platform.system()} {platform.machine()}",
        **{package: _version(package) for package in PACKAGES},
        **{
            f"{extra} extra": f"{name} {_version(name)}" for extra, name in PACKAGE_OF_EXTRA.items()
        },
        **{data_id: _location(data_id) for data_id in ("wordnet", "semcor")},
        "evaluation sets": os.environ.get("SAN_WSD_ASSETS") or str(cache / "evaluation"),
        "cache": f"{cache} ({size / 1e6:.0f} MB)",
        "tables": ", ".join(tables) or "none yet. Run: san-wsd download",
    }
    write_text("".join(f"{name:<17}{value}\n" for name, value in facts.items()))


def _version(package: str) -> str:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return "not installed"


def _location(data_id: str) -> str:
    try:
        return str(find_corpus(data_id))
    except MissingDataError:
        return "not installed. Run: san-wsd download"
    except InputError as error:
        return str(error)
