"""Write the tables and figures to metrics/papers/ and, in a checkout, into docs/papers.md."""

import json
import shutil
import sys
from pathlib import Path

from reproduce import first_paper, second_paper
from reproduce.page import with_tables
from reproduce.plots import file_points, plot, polysemous_points
from spacy_san_wsd.errors import SanWsdError
from spacy_san_wsd.evaluation.report import markdown_table
from spacy_san_wsd.evaluation.sets import load_set
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.thesaurus.load import load_thesaurus

OUTPUT, PAGE, IMAGES = Path("metrics/papers"), Path("docs/papers.md"), Path("docs/images")


def reproduce() -> None:
    knowledge = Knowledge.of(load_thesaurus())
    semcor = knowledge.corpus
    sets = [load_set(name, Path("assets")) for name in ("senseval2", "senseval3")]
    OUTPUT.mkdir(parents=True, exist_ok=True)
    by_set = {one.name: first_paper.run(one, knowledge) for one in sets}
    senseval_2, nouns = by_set["senseval2"], second_paper.run(semcor, knowledge)
    tables = {
        "san-table-1": first_paper.words_table(senseval_2),
        "san-table-2": first_paper.accuracy_table(senseval_2),
        "san-table-3": first_paper.cost_table(senseval_2),
        "san-senseval-3": first_paper.senseval_3_table(by_set["senseval3"]),
        "san-significance": first_paper.significance_table(by_set),
        "irad-nouns": second_paper.nouns_table(nouns),
        "irad-table-3": second_paper.accuracy_table(nouns),
        "irad-readings": second_paper.readings_table(nouns),
    }
    figures = OUTPUT / "san-figure-3.png", OUTPUT / "san-figure-4.png"
    plot(polysemous_points(senseval_2), "Senseval-2, polysemous words", figures[0])
    plot(file_points(senseval_2), "Senseval-2, all words by file", figures[1])

    rendered = {name: markdown_table(rows) for name, rows in tables.items()}
    text = "\n\n".join(f"## {name}\n\n{table}" for name, table in rendered.items())
    (OUTPUT / "tables.json").write_text(json.dumps(tables, indent=2) + "\n", encoding="utf-8")
    (OUTPUT / "tables.md").write_text(text + "\n", encoding="utf-8")
    print(f"{text}\n\nPublished figures are in square brackets. All this is in {OUTPUT}.")
    if PAGE.is_file():
        PAGE.write_text(with_tables(PAGE.read_text(encoding="utf-8"), rendered), encoding="utf-8")
        IMAGES.mkdir(exist_ok=True)
        for figure in figures:
            shutil.copy(figure, IMAGES)


if __name__ == "__main__":
    try:
        reproduce()
    except SanWsdError as error:
        sys.exit(str(error))
