"""Sections 3 and 4 of the paper, line by line and with no thought for speed."""

import math
from collections import Counter, defaultdict
from itertools import count, permutations

TAXONOMY = {"hypernym", "hyponym", "instance_hypernym", "instance_hyponym"}


def relations_of(thesaurus):
    relations = thesaurus.relations
    names, found = relations.kind_names.tolist(), defaultdict(list)
    columns = (relations.targets.owners(), relations.targets.values, relations.kinds)
    for source, target, kind in zip(*(column.tolist() for column in columns), strict=True):
        found[source].append((target, names[kind]))
    return found


def groups(words, neighbours):
    """How many groups the words fall into."""
    seen, number = set(), 0
    for word in words:
        if word not in seen:
            number += 1
            seen.add(word)
            queue = [word]
            for node in queue:
                fresh = {other for other, _ in neighbours(node)} - seen
                seen |= fresh
                queue += fresh
    return number


def build(relations, words):
    """`edges[node]` holds (neighbour, kind). `words` maps each word node to its synsets."""
    edges = defaultdict(set)
    for word, senses in words.items():
        for sense in senses:
            edges[word].add((sense, "word"))
            edges[sense].add((word, "word"))
        for sense, rival in permutations(set(senses), 2):
            edges[sense].add((rival, "competing"))
    fewest = groups(words, lambda node: [*edges.get(node, ()), *relations.get(node, ())])
    frontier, closed = set(edges) - set(words), set(words)
    while groups(words, edges.get) > fewest:
        for sense in frontier:
            for other, kind in relations[sense]:
                edges[sense].add((other, kind))
                edges[other] |= {edge for edge in relations[other] if edge[0] == sense}
        closed |= frontier
        frontier = set(edges) - closed
    return edges


def weigh(edges, weighted):
    def type_of(kind):
        return "taxonomy" if kind in TAXONOMY else kind

    types = {node: Counter(type_of(kind) for _, kind in out) for node, out in edges.items()}
    nodes_with = Counter(edge_type for counted in types.values() for edge_type in counted)
    weights = defaultdict(Counter)
    for node, out in edges.items():
        for other, kind in sorted(out, key=str):
            weight = -1 if kind in ("antonym", "competing") else 1
            etf = types[node][type_of(kind)] / len(out)
            inf = math.log((len(edges) + 1) / nodes_with[type_of(kind)])
            weights[node][other] += weight * etf * inf if weighted else weight
    return weights


def disambiguate(thesaurus, relations, sentence, threshold, weighted=True):
    """Each target's shares, and the numbers of nodes, edges and pulses."""
    words = {word: thesaurus.senses.synset[list(word)].tolist() for word in sentence}
    edges = build(relations, words)
    weights = weigh(edges, weighted)
    activation = dict.fromkeys(words, 1.0)
    last = {word: [1.0] * len(word) for word in words}
    for pulse in count():
        active = {node: level for node, level in activation.items() if level >= threshold}
        if not active:
            break
        for word, senses in words.items():
            if any(sense in active for sense in senses):
                last[word] = [active.get(sense, 0.0) for sense in senses]
        activation = defaultdict(float)
        for node, level in active.items():
            output = (1 - len(weights[node]) / len(edges)) / (pulse + 1) * level
            for other, weight in weights[node].items():
                activation[other] += output * weight
    shares = [level / sum(last[word]) for word in sentence for level in last[word]]
    return shares, (len(edges), sum(map(len, edges.values())) // 2, pulse)
