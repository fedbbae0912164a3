"""Word lists."""


def _words(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text.split()))


# They get no sense, though many have an entry by accident: "he" (helium), "us", "who".
GRAMMAR = _words("""
    an the and or nor but if of to at as me he she it its we us you they him her his them their our
    your my who whom this that these those not n't nt ca wo ll ve something anything nothing
    everything someone anyone everyone somebody anybody nobody everybody
""")
CONTRACTED_VERBS = {"'s": "is", "'re": "are", "'m": "am", "'ve": "have", "'d": "had", "ai": "is"}
# What spaCy splits from "gonna" and "gotta". The word before it is an auxiliary.
FUSED_TO = ("na", "ta")
POSSESSIVES = _words("my your his her its our their")
HONORIFICS = _words("mr mrs ms miss dr prof sir lady lord sen rep gov rev uncle aunt")
PREFIXES = _words("anti bi co de ex inter mid mini multi neo non post pre pro re semi sub un")
# The particles that can follow a verb's object.
PARTICLES = _words("""
    up down off out away back aside apart forth over through around round along across about behind
    in on by together forward
""")
PREPOSITIONS = _words("""
    about across after against among as at before between by during for from in into of off on onto
    out over per than through to toward under up upon v versus via vs with within without
""")
# Headline case leaves these in lower case.
MINOR = (*PREPOSITIONS, *_words("a an and but n't nor or 's the"))
# Features know each of these by itself, and any other word only as "open".
_MORE_CLOSED = _words("""
    be am is are was were been being have has had having do does did done get gets got getting
    can could may might must shall should will would not no all any some each every both either
    one such so too very more most much many other own same there here then now just like well
    i you he she it we they me him us them this that these those what which who how when where
    . , ? ! : ; - " ( ) & $ %
""")
CLOSED_CLASS = tuple(dict.fromkeys([*MINOR, *PARTICLES, *POSSESSIVES, *_MORE_CLOSED]))

TAGS = _words("""
    ? NN NNS NNP NNPS VB VBD VBG VBN VBP VBZ MD JJ JJR JJS RB RBR RBS RP WRB IN TO DT PDT WDT EX PRP
    PRP$ WP WP$ POS CD CC UH FW HYPH . , : `` '' -LRB- -RRB- NFP $ LS
""")
DEPENDENCIES = _words("""
    none other ROOT acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound
    conj csubj dative det dobj expl intj mark neg nmod npadvmod nsubj nsubjpass nummod oprd pcomp
    pobj poss prep prt quantmod relcl xcomp
""")
ENTITIES = _words("""
    unknown none other PERSON GPE LOC FAC ORG PRODUCT NORP DATE TIME CARDINAL EVENT WORK_OF_ART
""")

# One can go along, up or into any kind of these. Each is the first lemma of a WordNet synset.
PLACES = _words("body_of_water container geological_formation land location structure tree way")
TRAVEL = ("travel",)
