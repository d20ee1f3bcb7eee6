"""Turns the `regex` package's Unicode data into the table that kernels/characters.pyx includes."""

from pathlib import Path

import regex

# In the order of CharacterClass in characters.pxd. A later class overrides an earlier one.
CLASSES = {
    "OTHER": r"\p{Any}",
    "STOP": r"[\p{Terminal_Punctuation}\p{Quotation_Mark}\p{Ps}\p{Pe}\p{Pi}\p{Pf}]",
    "LINKING_STOP": r"[.,:'’．]",
    "LINK": r"[%％‰_@+#/／\-－]",
    "LETTER": r"[\p{L}\p{Script=Latin}]",
    "SYLLABLE": r"[\p{L}&&[\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Bopomofo}]]",
    "HAN": r"[\p{Ideographic}\p{Script=Han}○]",  # ○ is the usual zero in 二○○一年
    "DIGIT": r"\p{Nd}",
    "EMOJI": r"\p{Extended_Pictographic}",
    "FLAG": r"\p{GCB=Regional_Indicator}",
    "MARK": r"[\p{GCB=Extend}\p{GCB=SpacingMark}\p{GCB=ZWJ}]",
    "PREPEND": r"\p{GCB=Prepend}",
    "SPACE": r"\p{White_Space}",
    "CONTROL": r"[\p{GCB=Control}\r\n]",
}


def write_table(path: Path) -> None:
    """Write each run of one class as its first code point (three bytes) and the class (one)."""
    everything = "".join(map(chr, range(0x110000)))
    classes = bytearray(len(everything))
    for number, pattern in enumerate(CLASSES.values()):
        for run in regex.finditer(f"{pattern}+", everything, regex.VERSION1):
            classes[run.start() : run.end()] = bytes([number]) * len(run[0])
    runs = b"".join(
        run.start().to_bytes(3, "little") + run[1]
        for run in regex.finditer(rb"(?s)(.)\1*+", bytes(classes))
    )
    source = f"cdef bytes CLASS_RUNS = {runs!r}\n"
    # Rewriting an unchanged table would make Cython compile it again.
    if not path.exists() or path.read_text() != source:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(source)
