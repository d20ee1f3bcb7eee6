"""Write the table that folds traditional characters to simplified: python folds.py."""

from functools import cache
from pathlib import Path

from opencc import OpenCC

HAN_BLOCKS = [(0x3400, 0xA000), (0xF900, 0xFB00), (0x20000, 0x32400)]

# A fold only merges two characters' scores, so it pays whenever one script writes the same word
# with the other character. 著 and 乾 are valid simplified (著名, 乾隆), but far more often stand
# for 着 and 干; context tells the uses apart, as it must in traditional text.
CHOSEN = dict(zip("著乾妳牠祂姪暱砲鎗甦祇", "着干你它他侄昵炮枪苏只", strict=True))


@cache
def fold_table() -> dict[str, str]:
    """Map each character that folds to one that does not."""
    converters = [OpenCC(name) for name in ("t2s", "tw2s", "hk2s")]
    steps = {}
    for block in HAN_BLOCKS:
        for character in map(chr, range(*block)):
            forms = (converter.convert(character) for converter in converters)
            changed = [form for form in forms if form != character and len(form) == 1]
            if changed:
                steps[character] = changed[0]
    steps |= CHOSEN
    # Taiwan's variant table reads 么 as 幺, but it is the everyday simplified form of 麼.
    steps.pop("么", None)
    table = {}
    for character, form in steps.items():
        while form in steps:
            form = steps[form]
        table[character] = form
    return table


@cache
def _translation() -> dict[int, str]:
    return str.maketrans(fold_table())


def fold(text: str) -> str:
    """Return the text in simplified characters, at the same length."""
    return text.translate(_translation())


if __name__ == "__main__":
    pairs = [a + b for a, b in sorted(fold_table().items()) if max(a, b) <= "\uffff"]
    rows = [" ".join(pairs[first : first + 20]) for first in range(0, len(pairs), 20)]
    title = (
        "# Each traditional character, then its simplified form. From OpenCC, by recipe/folds.py."
    )
    path = Path(__file__).parents[1] / "tools/script_folds.txt"
    path.write_text("\n".join([title, *rows, ""]), encoding="utf-8")
