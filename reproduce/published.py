"""The figures that the papers print."""

# Tsatsaronis, Vazirgiannis and Androutsopoulos, Table 1: nouns, verbs, adjectives, adverbs, all.
MONOSEMOUS = (260, 33, 80, 91, 464)
POLYSEMOUS = (813, 502, 352, 172, 1839)
MEAN_POLYSEMY = (4, 9, 3, 3, 5)

# Table 2, in percent: d00, d01, d02, overall.
MONOSEMOUS_BY_FILE = (103, 232, 129, 464)
POLYSEMOUS_BY_FILE = (552, 724, 563, 1839)
SENSEVAL_2 = {
    "san_paper": (45.95, 46.86, 55.78, 49.28),
    "veronis_ide": (40.76, 45.92, 46.82, 44.72),
    "san_glosses": (43.96, 48.01, 51.15, 47.80),
    "random": (36.51, 42.11, 43.03, 40.79),
    "pagerank": (43.94, 54.46, 54.28, 50.89),
}
BEST_UNSUPERVISED_ENTRANT = 45.1

# Table 3: nodes, edges, pulses and seconds for each network.
COSTS = {
    "san_paper": (10_643.74, 13_164.84, 166.93, 13.21),
    "veronis_ide": (6_575.13, 34_665.53, 28.64, 3.35),
    "san_glosses": (9_406.04, 37_181.64, 119.15, 19.71),
}

# Section 5.2.
SENSEVAL_3 = {"san_paper": 46, "veronis_ide": 39.7}

# Fragos, Maistros and Skourlas, Table 3: correct, incorrect and ambiguous, in percent.
SEMCOR_NOUNS = {
    "brown1": (79.47, 20.53, 0),
    "brown2": (76.43, 23.57, 0),
    "total": (78.13, 21.87, 0),
}
