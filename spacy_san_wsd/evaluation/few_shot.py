"""What teaching a few examples of each sense gains."""

import random
from collections import Counter, defaultdict

import numpy as np

from spacy_san_wsd.corpora.corpus import Corpus
from spacy_san_wsd.corpora.usage import MarkedSentence
from spacy_san_wsd.evaluation.answers import answer
from spacy_san_wsd.evaluation.masc import as_evaluation_set
from spacy_san_wsd.evaluation.report import markdown_table
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san import San
from spacy_san_wsd.methods.usage import Usage
from spacy_san_wsd.pipeline.teaching import REACH
from spacy_san_wsd.storage.arrays import owners
from spacy_san_wsd.thesaurus.tables import Thesaurus

WORDS = 20
COUNTS = (0, 1, 3, 10, 30, 100)


def examples_by_sense(corpus: Corpus, thesaurus: Thesaurus) -> dict[int, list[MarkedSentence]]:
    """A word with several right keys is an example of the commonest."""
    words, labels, by_key = corpus.words.tolist(), corpus.labels.tolist(), thesaurus.senses.by_key
    examples, sentences = defaultdict(list), owners(corpus.sentence_offsets)
    for word in np.flatnonzero(corpus.labelled()).tolist():
        if senses := [by_key[key] for key in labels[word].split() if key in by_key]:
            first, stop = corpus.sentence_offsets[sentences[word] :][:2].tolist()
            first, stop = max(first, word - REACH), min(stop, word + REACH + 1)
            sense = min(senses, key=lambda sense: thesaurus.senses.rank[sense])
            examples[sense].append(MarkedSentence(words[first:stop], word - first))
    return examples


def few_shot_table(knowledge: Knowledge, corpus: Corpus) -> str:
    """The words are the commonest that have two senses in use. Each half of the documents teaches
    once, and the other half is tested."""
    thesaurus, method = knowledge.thesaurus, San()
    entry_of, model = thesaurus.senses.entry, method.prepare(knowledge)
    seen = {sense: len(own) for sense, own in examples_by_sense(corpus, thesaurus).items()}
    uses, senses = Counter[int](), Counter(entry_of[s] for s, count in seen.items() if count >= 10)
    for sense, count in seen.items():
        uses[entry_of[sense]] += count * (senses[entry_of[sense]] > 1)
    chosen = {entry for entry, _ in uses.most_common(WORDS)}
    halves = [corpus.select(np.arange(n, len(corpus.document_ids), 2)) for n in (0, 1)]
    rows = [["examples of each sense", "taught words", "errors removed", "other words"]]
    accuracies = []
    for count in COUNTS:
        results = defaultdict(list)
        for teaching, testing in (halves, halves[::-1]):
            usage = Usage()
            for sense, own in examples_by_sense(teaching, thesaurus).items():
                random.Random(sense).shuffle(own)
                usage.examples.extend(
                    (sense, e) for e in own[: count * (entry_of[sense] in chosen)]
                )
            scorer = method.learn(model, knowledge, usage) if count else model
            test = as_evaluation_set("", testing)
            for instance, given in answer(test.corpus, thesaurus, scorer).items():
                is_taught = entry_of[thesaurus.senses.by_key[given.sense]] in chosen
                results[is_taught].append(given.sense in test.gold[instance])
        accuracies.append(np.mean(results[True]))
        removed = (accuracies[-1] - accuracies[0]) / (1 - accuracies[0])
        others = np.mean(results[False])
        rows.append([str(count), f"{accuracies[-1]:.1%}", f"{removed:.0%}", f"{others:.1%}"])
    return markdown_table(rows, text_columns=0)
