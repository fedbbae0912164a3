"""`python -m benchmarks PART ...`, on Linux."""

import json
import os
import sys
from dataclasses import asdict
from importlib import import_module
from pathlib import Path

PARTS = ("speed", "length", "start", "build", "learning", "corpus", "encoder", "plot")


def main(parts: list[str]) -> None:
    if not parts or not set(parts) <= set(PARTS):
        sys.exit(f"Name some of these parts: {' '.join(PARTS)}")
    # One thread each. It must be said before NumPy is first imported.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    from benchmarks.measuring import run_python, write_table
    from spacy_san_wsd.evaluation.report import markdown_table

    run_python("-m", "spacy_san_wsd", "download")
    Path("metrics").mkdir(exist_ok=True)
    for part in parts:
        print(f"Measuring: {part}", file=sys.stderr)
        rows = list(import_module(f"benchmarks.{part}").measure())
        results = json.dumps([asdict(row) for row in rows], indent=2)
        Path("metrics", f"benchmark-{part}.json").write_text(results)
        cells = [(row.measure, f"{float(f'{row.value:.3g}'):,.10g}") for row in rows]
        write_table(part, markdown_table([("measure", "value"), *cells]))


if __name__ == "__main__":
    main(sys.argv[1:])
