"""What a file's name says of its format."""

from pathlib import Path

# The formats that are both read and written.
SHARED_SUFFIXES = {
    **dict.fromkeys((".jsonl", ".ndjson", ".jl", ".jsonlines"), "jsonl"),
    ".json": "json",
    ".csv": "csv",
    ".tsv": "tsv",
    ".conllu": "conllu",
    **dict.fromkeys((".spacy", ".docbin"), "docbin"),
    **dict.fromkeys((".html", ".htm"), "html"),
}


def is_gzip(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def format_suffix(path: Path) -> str:
    """
    >>> format_suffix(Path("Reviews.CSV.gz"))
    '.csv'
    """
    return (Path(path.stem) if is_gzip(path) else path).suffix.lower()
