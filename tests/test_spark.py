import shutil
import sys
from pathlib import Path

import pytest
import spacy

from spacy_san_wsd.errors import InputError

pytestmark = pytest.mark.heavy

TEXTS = [None, "", " ", "She sat on the bank of the river.", "The 😀 bank raised its interest."] * 8


@pytest.fixture(scope="module")
def spark(require, tmp_path_factory):
    """Two executors, each a process of its own, on loopback."""
    from pyspark.sql import SparkSession

    require(shutil.which("java"), "needs Java")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("SPARK_LOCAL_HOSTNAME", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        session = (
            SparkSession.builder.master("local-cluster[2,1,1024]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", "false")
            .config("spark.scheduler.minRegisteredResourcesRatio", "1")
            .config("spark.sql.execution.arrow.maxRecordsPerBatch", "3")
            .config("spark.sql.warehouse.dir", str(tmp_path_factory.mktemp("warehouse")))
            .getOrCreate()
        )
        yield session
        session.stop()


def test_a_shipped_pipeline_agrees_with_one_process_and_loads_once(spark, tmp_path):
    from pyspark.sql.functions import pandas_udf

    from spacy_san_wsd.spark import add_senses

    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("san_wsd")
    nlp.to_disk(tmp_path / "saved")
    archive = shutil.make_archive(tmp_path / "wsd", "zip", tmp_path / "saved")
    spark.sparkContext.addArchive(f"{archive}#wsd")

    @pandas_udf("string")
    def worker(column):
        import os

        from spacy_san_wsd.texts.runner import _runners

        return column.map(lambda _: f"{os.getpid()} {[id(each) for each in _runners.values()]}")

    data = spark.sparkContext.parallelize(list(enumerate(TEXTS)), 8)
    frame = add_senses(spark.createDataFrame(data, "n int, `a.b` string"), "a.b", model="./wsd")
    found = frame.withColumn("worker", worker("senses")).collect()

    assert [row["a.b"] for row in found] == TEXTS
    for row, text in zip(found, TEXTS, strict=True):
        if text is None:
            assert row.senses is None
            continue
        doc = nlp(text)
        assert [(s.start, s.end, s.sense, s.score, s.definition) for s in row.senses] == [
            (
                span.start_char,
                span.end_char,
                span.label_,
                pytest.approx(span[0]._.sense_score),
                span[0]._.synset.definition,
            )
            for span in doc.spans["senses"]
        ]
    workers = {row.worker for row in found}
    assert len(workers) == len({worker.split()[0] for worker in workers}) == 2
    assert not any("[]" in worker for worker in workers)


@pytest.mark.parametrize(
    ("columns", "message"),
    [(("n",), "string column"), (("body",), "string column"), (("text", "N"), "already a column")],
)
def test_a_wrong_column_is_refused_before_any_work(spark, columns, message):
    from spacy_san_wsd.spark import add_senses

    with pytest.raises(InputError, match=message):
        add_senses(spark.createDataFrame([], "n int, text string"), *columns)


def test_the_example_in_the_docs(spark, capsys):
    """Its fence is `py`, which keeps it out of the light test that runs the other examples."""
    page = (Path(__file__).parents[1] / "docs/deployment.md").read_text()
    exec(page.split("```py\n")[1].split("```")[0], {})
    assert "river%1:17:00::" in capsys.readouterr().out
