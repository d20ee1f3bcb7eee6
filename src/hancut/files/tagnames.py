"""Tells a part-of-speech tag from the end of a word, where a file allows either."""

# The sets of People's Daily and jieba, the Penn Chinese Treebank and Universal Dependencies.
_LOWER_CASE = """
    a ad ag an b c d df dg e eng f g h i j k l m mg mq n ng nr nrf nrfg nrt ns nsf nt nw nx nz o p
    q r rg rr rz s t tg u ud ug uj ul uv uz v vd vg vi vn vq w x xc y z zg
"""
_UPPER_CASE = """
    AD CD FW JJ NN NNP NR OD PN PU VA VV ADJ ADV NOUN NUM PRON PROPN VERB PER LOC ORG TIME
"""
_CHINESE = """
    名词 动词 形容词 副词 代词 介词 连词 助词 数词 量词 叹词 时间词 专有名词 专名 人名 地名 机构名
    名詞 動詞 形容詞 副詞 代詞 介詞 連詞 助詞 數詞 量詞 嘆詞 時間詞 專有名詞 專名 機構名
"""
_COMMON = frozenset(_LOWER_CASE.split() + _UPPER_CASE.split() + _CHINESE.split())


def is_common_tag(text: str) -> bool:
    """Whether `text` belongs to one of the usual tag sets."""
    return text in _COMMON


def is_surely_tag(text: str) -> bool:
    """Whether `text` is a tag even after a Latin word: `iPhone nz`, but not `plan b` or `km/h`."""
    lower = text.lower()
    if lower in _COMMON and (lower.startswith(("n", "v")) or lower == "eng"):
        return True
    return text.isupper() and text in _COMMON and text not in ("AD", "CD", "TIME")
