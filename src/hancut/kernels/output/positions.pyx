"""Splits a text into the tokens of an FTS5 index: Han characters, Latin words, numbers, symbols.

FTS5 deletes a row by splitting it again, so the tokens must never change. They depend on no model,
and on Unicode 3.2, which every Python carries frozen. Whoever changes them must raise VERSION.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t

from hancut.kernels.base.characters cimport BASIC_PLANE, CODE_POINTS, Text, character_at, text_of
from hancut.kernels.base.folding cimport fold_table
from hancut.kernels.base.utf8 cimport is_surrogate

from unicodedata import ucd_3_2_0

cdef enum:
    VERSION = 2
    FIRST_HAN = 0x3400
    END_OF_HAN = 0xA000
    WIDE_SHARP = 0xFF03

cdef enum Kind:
    NOT_YET_SEEN
    SKIPPED
    EXTENDS
    ALONE
    LETTERS
    DIGITS

cdef uint8_t[CODE_POINTS] KINDS
cdef const uint16_t* FOLDS = fold_table()
cdef list SPELLINGS = [None] * BASIC_PLANE

# Later additions to Unicode, which would otherwise be taken for symbols.
cdef tuple LATER_MARKS = (
    (0x0350, 0x035F), (0x1AB0, 0x1AFF), (0x1DC0, 0x1DFF), (0x1F3FB, 0x1F3FF), (0xE0100, 0xE01EF)
)
cdef tuple LATER_PUNCTUATION = ((0x2053, 0x2069), (0x2E00, 0x2E4F), (0xFE10, 0xFE19))


cdef Kind classify(uint32_t code) except NOT_YET_SEEN:
    character = chr(code)
    category = ucd_3_2_0.category(character)
    if category[0] == "M" or any([first <= code <= last for first, last in LATER_MARKS]):
        return EXTENDS
    if category.startswith(("P", "Z", "Cc", "Cf", "Cs")):
        return SKIPPED
    if any([first <= code <= last for first, last in LATER_PUNCTUATION]):
        return SKIPPED
    if category[0] == "L" and ucd_3_2_0.east_asian_width(character) != "W":
        return LETTERS
    return DIGITS if category == "Nd" else ALONE


cdef inline Kind kind_of(uint32_t code) except NOT_YET_SEEN:
    if KINDS[code] == NOT_YET_SEEN:
        KINDS[code] = classify(code)
    return <Kind>KINDS[code]


cdef str spell(str unit):
    cdef Py_UCS4 character
    if unit.isascii():
        return unit.lower()
    unit = ucd_3_2_0.normalize("NFKC", unit)
    if ucd_3_2_0.category(unit[0]) != "Cn":  # Only some Pythons know a later letter's case.
        unit = unit.casefold()
    return "".join([
        chr(FOLDS[<uint32_t>character]) if FIRST_HAN <= <uint32_t>character < END_OF_HAN
        else character
        for character in unit
        if character not in "\ufe0e\ufe0f"  # the styles of an emoji
    ])


cdef inline object spell_one(uint32_t code):
    if SPELLINGS[code] is None:
        SPELLINGS[code] = spell(chr(code))
    return SPELLINGS[code]


cdef inline int size_of(uint32_t code) noexcept:
    if code < 0x80 or is_surrogate(code):  # which stands for a byte that is not UTF-8
        return 1
    return 2 + (code >= 0x800) + (code >= BASIC_PLANE)


cdef inline bint has_sharp(Text text, Py_ssize_t end) except -1:
    """Whether the letter that ends here is that of C# or F#."""
    return (
        end < text.length
        and character_at(text, end) in (c'#', WIDE_SHARP)
        and (end + 1 == text.length or kind_of(character_at(text, end + 1)) != LETTERS)
    )


def find_positions(bytes utf8 not None, bint is_query):
    """Return each unit's start and end in bytes, and its tokens."""
    cdef str text = utf8.decode("utf-8", "surrogateescape")  # A column may hold any bytes.
    cdef Text view = text_of(text)
    cdef list positions = []
    cdef Py_ssize_t start, first_byte, end = 0, byte = 0
    cdef uint32_t code
    cdef Kind kind, following
    while end < view.length:
        start, first_byte, code = end, byte, character_at(view, end)
        kind = kind_of(code)
        end, byte = end + 1, byte + size_of(code)
        if kind < ALONE:
            continue
        while end < view.length:
            following = kind_of(character_at(view, end))
            if following != EXTENDS and (following != kind or kind == ALONE):
                break
            end, byte = end + 1, byte + size_of(character_at(view, end))
        if end > start + 1 or code >= BASIC_PLANE:
            positions.append((first_byte, byte, spell(text[start:end])))
        elif kind == LETTERS and has_sharp(view, end):
            letter = spell_one(code)
            tokens = (letter + "#",) if is_query else (letter + "#", letter)
            positions.append((first_byte, byte + size_of(character_at(view, end)), *tokens))
        else:
            positions.append((first_byte, byte, spell_one(code)))
    return positions


def fingerprint():
    """A number that changes when the tokens of some text do."""
    cdef uint32_t digest = VERSION
    cdef int code
    for code in range(FIRST_HAN, END_OF_HAN):
        digest = (digest ^ FOLDS[code]) * 16777619U
    return digest
