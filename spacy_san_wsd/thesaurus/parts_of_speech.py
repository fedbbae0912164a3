"""The four parts of speech that a thesaurus has. They are also the first four coarse tags."""

NOUN, VERB, ADJ, ADV = range(4)
POS_NAMES = ("NOUN", "VERB", "ADJ", "ADV")
POS_LETTERS = "nvar"
# `s` marks an adjective satellite.
POS_OF_LETTER = {"n": NOUN, "v": VERB, "a": ADJ, "s": ADJ, "r": ADV}
# The digit after the % of a sense key.
POS_OF_KEY_TYPE = {"1": NOUN, "2": VERB, "3": ADJ, "4": ADV, "5": ADJ}
