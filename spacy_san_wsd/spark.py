"""Senses for a Spark DataFrame. It needs the `spark` extra."""

import os
from collections.abc import Iterator
from typing import Any, cast

from spacy_san_wsd.errors import InputError, MissingExtraError

try:
    import pandas as pd
    from pyspark.sql import DataFrame
    from pyspark.sql.functions import pandas_udf
    from pyspark.sql.types import StringType
except ImportError as error:
    raise MissingExtraError.of("spark", "spacy_san_wsd.spark") from error

from spacy_san_wsd.bulk.rows import rows
from spacy_san_wsd.bulk.runner import MAX_CHARACTERS, shared_runner

SENSES_TYPE = (
    "array<struct<start: int, end: int, text: string, lemma: string, sense: string, "
    "score: double, supersense: string, definition: string, "
    "coarse_sense: string, coarse_score: double, word_senses: array<string>>>"
)


def add_senses(
    frame: DataFrame,
    text_column: str = "text",
    senses_column: str = "senses",
    *,
    model: str | os.PathLike[str] = "en_core_web_sm",
    config: dict[str, Any] | None = None,
) -> DataFrame:
    """`frame` with a column that lists each text's senses. A null text gets null.

    `model` is a spaCy pipeline's name, or its folder as the executors see it, and `config` holds
    settings for `san_wsd`. Each Python worker loads the pipeline once.
    """
    if text_column not in frame.columns or not isinstance(
        frame.schema[text_column].dataType, StringType
    ):
        raise InputError(
            f"`text_column` must name a string column, and {text_column!r} is not one."
        )
    # Spark would replace such a column, whatever its case.
    if senses_column.lower() in map(str.lower, frame.columns):
        raise InputError(f"There is already a column {senses_column!r}. Set `senses_column`.")
    name, settings = os.fspath(model), dict(config or {})

    def senses(texts: pd.Series) -> pd.Series:
        return pd.Series(list(_senses(texts, name, settings)), dtype=object)

    quoted = "`" + text_column.replace("`", "``") + "`"
    # Spark may call a deterministic function again for each use of its column.
    function = cast(Any, pandas_udf)(senses, SENSES_TYPE).asNondeterministic()
    return frame.withColumn(senses_column, function(frame[quoted]))


def _senses(texts: pd.Series, model: str, config: dict[str, Any]) -> Iterator[list[dict] | None]:
    present = texts.dropna().tolist()
    if any(len(text) > MAX_CHARACTERS for text in present):
        raise InputError(f"A text is over {MAX_CHARACTERS:,} characters. Split it into rows.")
    annotated = shared_runner(model, config).annotate(present)
    for is_null in texts.isna():
        yield None if is_null else [row._asdict() for part in next(annotated) for row in rows(part)]
