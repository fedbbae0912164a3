"""The kinds of relation between synsets, under their WN-LMF names."""

HYPERNYM_KINDS = ("hypernym", "instance_hypernym")

_OPPOSITES = [
    ("hypernym", "hyponym"),
    ("instance_hypernym", "instance_hyponym"),
    ("holo_member", "mero_member"),
    ("holo_part", "mero_part"),
    ("holo_substance", "mero_substance"),
    ("domain_topic", "has_domain_topic"),
    ("domain_region", "has_domain_region"),
    ("exemplifies", "is_exemplified_by"),
    ("entails", "is_entailed_by"),
    ("causes", "is_caused_by"),
    ("pertainym", "has_pertainym"),
    ("participle", "has_participle"),
]
_INVERSES = dict(_OPPOSITES) | {second: first for first, second in _OPPOSITES}
_SYMMETRIC = ("antonym", "derivation", "attribute", "similar", "verb_group", "also")

KNOWN_KINDS = (*_INVERSES, *_SYMMETRIC)


def inverse(kind: str) -> str:
    """The same link read from its other end. A kind with no known opposite is its own."""
    return _INVERSES.get(kind, kind)
