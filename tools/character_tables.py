"""Writes the tables that the kernels include: each character's class, and its folded form."""

from pathlib import Path

import regex

WIDE_OFFSET = 0xFEE0  # from an ASCII character to its full-width form

# In the order of CharacterClass in characters.pxd. A later class overrides an earlier one.
CLASSES = {
    "OTHER": r"\p{Any}",
    "STOP": r"[\p{Terminal_Punctuation}\p{Quotation_Mark}\p{Ps}\p{Pe}\p{Pi}\p{Pf}]",
    "LINKING_STOP": r"[.,:'’．]",
    "LINK": r"[%％‰_@+#/／\-－]",
    "LETTER": r"[\p{L}\p{Script=Latin}]",
    "SYLLABLE": r"[\p{L}&&[\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Bopomofo}]]",
    "HAN": r"[\p{Ideographic}\p{Script=Han}○]",  # ○ is the usual zero in 二○○一年
    "DIGIT": r"[\p{Nd}²³¹⁰⁴-⁻₀-₋]",  # so that CO₂, m² and Ca²⁺ hold together as B12 does
    "EMOJI": r"\p{Extended_Pictographic}",
    "FLAG": r"\p{GCB=Regional_Indicator}",
    "MARK": r"[\p{GCB=Extend}\p{GCB=SpacingMark}\p{GCB=ZWJ}]",
    "PREPEND": r"\p{GCB=Prepend}",
    "SPACE": r"\p{White_Space}",
    "CONTROL": r"[\p{GCB=Control}\r\n]",
}


def class_runs() -> bytes:
    """Each run of one class, as its first code point (three bytes) and the class (one)."""
    everything = "".join(map(chr, range(0x110000)))
    classes = bytearray(len(everything))
    for number, pattern in enumerate(CLASSES.values()):
        for run in regex.finditer(f"{pattern}+", everything, regex.VERSION1):
            classes[run.start() : run.end()] = bytes([number]) * len(run[0])
    return b"".join(
        run.start().to_bytes(3, "little") + run[1]
        for run in regex.finditer(rb"(?s)(.)\1*+", bytes(classes))
    )


def fold_pairs() -> bytes:
    """Each character of the basic plane that folds, then its form, in UTF-16."""
    _, *lines = (Path(__file__).parent / "script_folds.txt").read_text("utf-8").splitlines()
    folds = {pair[0]: pair[1] for line in lines for pair in line.split()}
    folds |= {c: c.lower()[0] for c in map(chr, range(0x10000)) if c.lower() != c}
    folds |= {chr(ord(c) + WIDE_OFFSET): c.lower() for c in map(chr, range(0x21, 0x7F))}
    return "".join(map("".join, folds.items())).encode("utf-16-le")


def write_tables(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for table in (class_runs, fold_pairs):
        path = folder / f"{table.__name__}.pxi"
        source = f"cdef bytes {table.__name__.upper()} = {table()!r}\n"
        # Rewriting an unchanged table would make Cython compile it again.
        if not path.exists() or path.read_text() != source:
            path.write_text(source)
