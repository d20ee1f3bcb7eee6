"""Reduce tag sets to twelve coarse classes, so that taggers and corpora can be compared.

Tags outside the twelve (interjections, sound words, affixes, foreign words) are all "other".
"""

OTHER = "other"

# ICTCLAS-style tags name their class by their first letter: vn is a verb and ad an adjective.
_ICTCLAS_INITIALS = {
    "noun": "ntsj",
    "verb": "vil",
    "adjective": "abz",
    "adverb": "d",
    "numeral": "m",
    "measure": "q",
    "pronoun": "r",
    "preposition": "p",
    "conjunction": "c",
    "particle": "uy",
    "localiser": "f",
    "punctuation": "wx",
}
_TREEBANK_TAGS = {
    "noun": "NN NR NT",
    "verb": "VV VC VE",
    "adjective": "VA JJ",
    "adverb": "AD",
    "numeral": "CD OD",
    "measure": "M",
    "pronoun": "PN DT",
    "preposition": "P BA LB SB",
    "conjunction": "CC CS",
    "particle": "AS DEC DEG DER DEV ETC MSP SP",
    "localiser": "LC",
    "punctuation": "PU",
}
_BY_INITIAL = {letter: name for name, letters in _ICTCLAS_INITIALS.items() for letter in letters}
_BY_TREEBANK_TAG = {tag: name for name, tags in _TREEBANK_TAGS.items() for tag in tags.split()}


def from_ictclas(tag: str) -> str:
    """The class of a hancut, jieba or People's Daily (PKU) tag."""
    return OTHER if tag == "nx" else _BY_INITIAL.get(tag[:1].lower(), OTHER)


def from_treebank(tag: str) -> str:
    """The class of a Penn Chinese Treebank tag."""
    return _BY_TREEBANK_TAG.get(tag, OTHER)
