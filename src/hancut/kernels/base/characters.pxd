from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND
from libc.stdint cimport uint8_t, uint16_t, uint32_t

# tools/character_tables.py defines these, in this order.
cdef enum CharacterClass:
    OTHER         # punctuation and signs that a word may hold, such as · and ℃
    STOP          # punctuation that stands alone
    LINKING_STOP  # stands alone, except inside such things as 3.5 and don't
    LINK          # OTHER, but holds together such things as 5% and a@b.cn
    LETTER
    SYLLABLE      # kana, hangul and bopomofo
    HAN
    DIGIT
    EMOJI
    FLAG          # half of one
    MARK          # extends the grapheme cluster before it
    PREPEND       # extends the one after it
    SPACE
    CONTROL
    # Only an Alphabet tells these two from HAN and CONTROL.
    NUMERAL
    LINE_BREAK
    CLASSES_IN_ALL

cdef enum:
    CODE_POINTS = 0x110000
    BASIC_PLANE = 0x10000

# A view of code points that can be read without the GIL. Packed so, it is passed in two registers.
cdef extern from *:
    """
    typedef struct { const void* data; long long width : 8, length : 56; } hancut_text;
    """
    ctypedef struct Text "hancut_text":
        const void* data
        int width  # bytes a code point: 1, 2 or 4
        Py_ssize_t length

cdef const uint8_t* class_table() noexcept nogil
cdef int refuse_as_text(object value) except -1


cdef inline bint is_chinese(int character_class) noexcept nogil:
    return (character_class == HAN) | (character_class == NUMERAL)


cdef inline bint is_line_break(uint32_t character) noexcept nogil:
    """Those of str.splitlines."""
    return (
        0x0A <= character <= 0x0D or 0x1C <= character <= 0x1E or character == 0x85
        or 0x2028 <= character <= 0x2029
    )


cdef inline Text text_of(object value) except *:
    """The caller keeps `value` alive while the view is in use."""
    if not isinstance(value, str):
        refuse_as_text(value)
    return Text(PyUnicode_DATA(value), PyUnicode_KIND(value), PyUnicode_GET_LENGTH(value))


cdef inline uint32_t character_at(Text text, Py_ssize_t index) noexcept nogil:
    if text.width == 2:
        return (<const uint16_t*>text.data)[index]
    if text.width == 1:
        return (<const uint8_t*>text.data)[index]
    return (<const uint32_t*>text.data)[index]


cdef inline Text slice_of(Text text, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    text.data = <const char*>text.data + start * text.width
    text.length = end - start
    return text
