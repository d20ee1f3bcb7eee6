"""Maps code points to a model's dense symbols. Characters that fold together share one."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.string cimport memset

from hancut.kernels.base cimport characters
from hancut.kernels.base.characters cimport (
    CODE_POINTS, character_at, class_table, is_line_break, text_of,
)
from hancut.kernels.base.lattice cimport LONGEST_MATCH

from hancut.errors import ModelError

cdef enum:
    EDGE_WIDTH = LONGEST_MATCH  # how far past the text a feature may look

cdef const uint8_t* CLASSES = class_table()
cdef str NUMERALS = "〇○零一二两兩三四五六七八九十百千万萬亿億点點壹贰貳叁叄參肆伍陆陸柒捌玖拾佰仟"
cdef uint16_t[16] FALLBACK  # the symbol of a character that the model lacks, by class
FALLBACK[:] = [UNKNOWN_OTHER] * 16
FALLBACK[<int>characters.SPACE] = FALLBACK[<int>characters.CONTROL] = EDGE
FALLBACK[<int>characters.DIGIT] = ANY_DIGIT
FALLBACK[<int>characters.LETTER] = FALLBACK[<int>characters.SYLLABLE] = ANY_LETTER
FALLBACK[<int>characters.HAN] = UNKNOWN_HAN


def is_han(Py_UCS4 character):
    return CLASSES[character] == characters.HAN


def may_have_symbol(Py_UCS4 character):
    """False for whitespace, digits and letters, which always share a reserved symbol."""
    return FALLBACK[CLASSES[character]] >= UNKNOWN_HAN


ctypedef fused CodeUnit:
    uint8_t
    uint16_t
    uint32_t


cdef inline Py_ssize_t read_all(
    Alphabet alphabet, const CodeUnit* text, Py_ssize_t first, Py_ssize_t length, int last_class,
    Lattice lattice,
) noexcept nogil:
    """Return `length`, or where a character of `last_class` stands before it."""
    cdef uint32_t* code_points = lattice.characters
    cdef uint16_t* symbols = lattice.symbols
    cdef uint8_t* shapes = lattice.shapes
    cdef uint8_t* classes = lattice.classes
    cdef Reading reading
    cdef Py_ssize_t i
    for i in range(first, length):
        code_points[i] = text[i]
        reading = read(alphabet, code_points[i])
        if reading.character_class == last_class:
            return i
        symbols[i], shapes[i], classes[i] = reading.symbol, reading.shape, reading.character_class
    return length


@cython.final
cdef class Alphabet:
    def __cinit__(
        self,
        const uint32_t[::1] code_points not None,
        const uint16_t[::1] symbols not None,
        const uint8_t[::1] shapes not None,
    ):
        """`symbols` runs parallel to the sorted `code_points`; `shapes` has an item a symbol."""
        cdef Py_ssize_t i
        self.code_points, self.symbols, self.shapes = code_points, symbols, shapes
        self.size = len(shapes)
        if len(code_points) != len(symbols) or not RESERVED_SYMBOLS <= self.size <= 1 << 16:
            raise ModelError("the alphabet's tables have the wrong sizes")
        for i in range(self.size):
            if shapes[i] >> SHAPE_BITS:
                raise ModelError("the alphabet has an unknown character shape")
        for i in range(BASIC_PLANE):
            self.basic[i] = self.reading(i, -1)
        for i in range(len(code_points)):
            if code_points[i] >= CODE_POINTS or i and code_points[i] <= code_points[i - 1]:
                raise ModelError("the alphabet's code points are invalid or out of order")
            if symbols[i] >= self.size:
                raise ModelError("the alphabet has a symbol out of range")
            if code_points[i] < BASIC_PLANE:
                self.basic[code_points[i]] = self.reading(code_points[i], i)
        for numeral in NUMERALS:
            self.basic[ord(numeral)].character_class = characters.NUMERAL

    cdef Reading reading(self, uint32_t character, Py_ssize_t index) noexcept nogil:
        """`index` is the character's place in `code_points`, or -1."""
        cdef Reading reading
        reading.character_class = CLASSES[character]
        reading.symbol = self.symbols[index] if index >= 0 else FALLBACK[reading.character_class]
        reading.shape = self.shapes[reading.symbol]
        if index < 0 and reading.character_class == characters.OTHER:
            reading.character_class = characters.STOP  # A sign never seen is in no word.
        if reading.character_class == characters.CONTROL and is_line_break(character):
            reading.character_class = characters.LINE_BREAK
        return reading

    cdef Reading search(self, uint32_t character) noexcept nogil:
        cdef Py_ssize_t low = 0, high = self.code_points.shape[0], middle
        while low < high:
            middle = (low + high) // 2
            if self.code_points[middle] == character:
                return self.reading(character, middle)
            if self.code_points[middle] < character:
                low = middle + 1
            else:
                high = middle
        return self.reading(character, -1)

    cdef int load(
        self, Lattice lattice, Text text, Py_ssize_t start, Py_ssize_t end, bint one_line
    ) except -1 nogil:
        """Put text[start:end] on the lattice, with the context to its left that features reach.

        With `one_line` it ends early at a line break.
        """
        cdef Py_ssize_t length = end - start, lead = min(start, <Py_ssize_t>LONGEST_MATCH)
        cdef int last_class = characters.LINE_BREAK if one_line else characters.CLASSES_IN_ALL
        if length >= lattice.capacity:
            lattice.grow(length + 1)
        if text.width == 2:
            length = read_all(self, <const uint16_t*>text.data + start, -lead, length, last_class, lattice)
        elif text.width == 1:
            length = read_all(self, <const uint8_t*>text.data + start, -lead, length, last_class, lattice)
        else:
            length = read_all(self, <const uint32_t*>text.data + start, -lead, length, last_class, lattice)
        cdef uint16_t* symbols = lattice.symbols
        cdef uint8_t* shapes = lattice.shapes
        cdef uint8_t* classes = lattice.classes
        lattice.length, lattice.lead = length, lead
        memset(&symbols[-lead - EDGE_WIDTH], EDGE, EDGE_WIDTH * sizeof(uint16_t))
        memset(&symbols[length], EDGE, EDGE_WIDTH * sizeof(uint16_t))
        memset(&shapes[-lead - EDGE_WIDTH], self.shapes[EDGE], EDGE_WIDTH)
        memset(&shapes[length], self.shapes[EDGE], EDGE_WIDTH)
        (classes - 1)[0] = classes[length] = characters.CONTROL
        return 0

    def encode(self, text):
        """The symbol of each character, as a buffer of 16-bit integers."""
        cdef Text view = text_of(text)
        cdef bytes encoded = PyBytes_FromStringAndSize(NULL, view.length * sizeof(uint16_t))
        cdef uint16_t* symbols = <uint16_t*>PyBytes_AS_STRING(encoded)
        cdef Py_ssize_t i
        for i in range(view.length):
            symbols[i] = read(self, character_at(view, i)).symbol
        return memoryview(encoded).cast("H")
