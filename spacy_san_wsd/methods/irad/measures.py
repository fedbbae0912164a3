"""Section 2.1: how alike a context and each sense are.

A similarity is given term by term, for the terms that both hold, and is the sum over a sense's row.
"""

import math

import numpy as np

from spacy_san_wsd.storage.arrays import Floats, Ints


def row_sums(values: Floats, offsets: Ints) -> Floats:
    sums = np.zeros(len(offsets) - 1)
    filled = offsets[1:] > offsets[:-1]
    sums[filled] = np.add.reduceat(values, offsets[:-1][filled])
    return sums


def conditional_probabilities(values: Floats, offsets: Ints) -> Floats:
    """Each entry over the sum of its row."""
    return values / np.repeat(row_sums(values, offsets), offsets[1:] - offsets[:-1])


def divergence(p: Floats, q: Floats) -> Floats:
    """Equation 1, Kullback and Leibler's, term by term and in nats."""
    return p * np.log(p / q)


def information_radius(p: Floats, q: Floats) -> Floats:
    """Equation 2, term by term."""
    mean = (p + q) * 0.5
    return divergence(p, mean) + divergence(q, mean)


def irad_similarity(p: Floats, q: Floats) -> Floats:
    """Adds up to 1 - IRad / (2 log 2), which runs from 0 for no shared term to 1 for equal vectors.

    A term that only one side holds adds its probability times log 2 to IRad, and so nothing here.
    """
    return np.maximum(p + q - information_radius(p, q) * (1 / math.log(2)), 0) * 0.5


def cosine_similarity(x: Floats, y: Floats) -> Floats:
    """Section 4, for vectors of unit length."""
    return x * y
