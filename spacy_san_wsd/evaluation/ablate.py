"""What each feature group adds to `san`."""

from tqdm import tqdm

from spacy_san_wsd.evaluation.answers import answer
from spacy_san_wsd.evaluation.report import markdown_table, report
from spacy_san_wsd.evaluation.sets import EvaluationSet
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san import San


def ablation_table(data: EvaluationSet, knowledge: Knowledge, switches: list[str]) -> str:
    """Each row switches one thing off, as a user would, so the other weights stay as they are."""
    thesaurus = knowledge.thesaurus
    variants = {"nothing": San()} | {f"`{name}`": San(without=[name]) for name in switches}
    reports = {
        name: report(data, thesaurus, answer(data.corpus, thesaurus, method.prepare(knowledge)))
        for name, method in tqdm(variants.items(), "Variants")
    }
    whole = reports["nothing"].overall.f1.value
    rows = [
        (
            name,
            f"{100 * result.overall.f1.value:.1f}",
            f"{100 * (result.overall.f1.value - whole):+.1f}" if name != "nothing" else "",
            f"{100 * result.not_first_sense.f1.value:.1f}",
        )
        for name, result in reports.items()
    ]
    return markdown_table([("without", f"F1 on {data.name}", "change", "not first sense"), *rows])
