import json
import shutil
import sys
from pathlib import Path

import pytest
import spacy

from spacy_san_wsd.errors import InputError

pytestmark = pytest.mark.heavy

TEXTS = [None, "", " ", "She sat on the bank of the river.", "The 😀 bank raised its interest."] * 8
BATTERY = "cell%1:06:00::"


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


def test_a_shipped_pipeline_agrees_with_one_process_and_loads_once(spark, tmp_path, monkeypatch):
    from spacy_san_wsd.spark import add_senses

    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("san_wsd")
    nlp.to_disk(tmp_path / "saved")
    archive = shutil.make_archive(tmp_path / "wsd", "zip", tmp_path / "saved")
    spark.sparkContext.addArchive(f"{archive}#wsd")

    log = tmp_path / "batches"

    def logged(texts, model, config):
        """Runs on a worker, and notes which process and which pipeline served the batch."""
        import os
        import uuid

        from spacy_san_wsd.spark import _senses, shared_runner

        yield from _senses(texts, model, config)
        pipeline = vars(shared_runner(model, config)).setdefault("mark", uuid.uuid4())
        with log.open("a") as stream:
            stream.write(f"{os.getpid()} {pipeline}\n")

    monkeypatch.setattr("spacy_san_wsd.spark._senses", logged)
    data = spark.sparkContext.parallelize(list(enumerate(TEXTS)), 8)
    frame = add_senses(spark.createDataFrame(data, "n int, `a.b` string"), "a.b", model="./wsd")
    found = frame.collect()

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
    batches = log.read_text().splitlines()
    processes = {batch.split()[0] for batch in batches}
    assert 2 <= len(processes) == len(set(batches)) < len(batches) / 2


def test_the_workers_use_what_a_usage_file_teaches(spark, tmp_path):
    from spacy_san_wsd.spark import add_senses

    (usage := tmp_path / "usage.jsonl").write_text(json.dumps({"sense": BATTERY, "share": 0.95}))
    frame = spark.createDataFrame([("The cell was replaced.",)], "text string").coalesce(1)
    [row] = add_senses(frame, config={"usage": str(usage)}).collect()
    assert row.senses[0].sense == row.senses[0].coarse_sense == BATTERY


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
