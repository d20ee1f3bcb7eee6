# How the models that label words see one, and a run of them.

from libc.stdint cimport int32_t, uint16_t, uint32_t, uint64_t

from hancut.kernels.base cimport characters
from hancut.kernels.base.characters cimport Text, character_at, is_chinese, is_line_break
from hancut.kernels.base.hashing cimport mixed
from hancut.kernels.lexicon.alphabet cimport RESERVED_SYMBOLS, SHAPES, Alphabet, Reading, read

cdef enum:
    TAG_BITS = 10
    NO_TAG = (1 << TAG_BITS) - 1
    REACH = 2    # words of context on each side
    BLOCK = 512  # words that go through each stage together, so that their cache misses overlap

cdef enum Script:
    CHINESE  # has a Chinese character
    FOREIGN  # else has a letter
    NUMBER   # else has a digit
    SIGN
    BLANK
    SCRIPTS

cdef struct Word:
    uint32_t identity  # a hash; 0 for what lies beyond the text
    uint32_t entry     # the tagger's
    uint16_t hints     # the namer's
    uint16_t first, second, penultimate, last  # symbols; a short word repeats its own
    uint16_t form      # its length, and the shapes of its ends
    uint16_t script
    int32_t tag

# The words of a line without its whitespace, or as many of its sentences as fit.
cdef struct Block:
    Word window[REACH + BLOCK + REACH]
    Py_ssize_t places[BLOCK]  # each word's number among those of the text
    Py_ssize_t count
    Py_ssize_t first, stop    # the text's words that it covers
    bint has_blanks


cdef inline uint32_t length_of(const Word* word) noexcept nogil:
    return word.form // (SHAPES * SHAPES)


cdef inline void set_edge(Word* word) noexcept nogil:
    word[0] = Word(0, 0xFFFFFFFFU, 0, 0, 0, 0, 0, 0, BLANK, NO_TAG)


cdef inline void describe(
    Alphabet alphabet, Text text, Py_ssize_t start, Py_ssize_t end, Word* word
) noexcept nogil:
    """Fill in all but the entry, hints and tag. Four symbols spell most words, with no loop."""
    cdef Py_ssize_t length = end - start, inward = length > 1
    cdef Reading first = read(alphabet, character_at(text, start))
    cdef Reading second = read(alphabet, character_at(text, start + inward))
    cdef Reading penultimate = read(alphabet, character_at(text, end - 1 - inward))
    cdef Reading last = read(alphabet, character_at(text, end - 1))
    cdef uint64_t hashed = mixed(
        mixed(length, <uint64_t>first.symbol << 16 | second.symbol),
        <uint64_t>penultimate.symbol << 16 | last.symbol,
    )
    word.first, word.second = first.symbol, second.symbol
    word.penultimate, word.last = penultimate.symbol, last.symbol
    word.form = (min(length, 6) * SHAPES + first.shape) * SHAPES + last.shape
    word.script = SIGN * (not is_chinese(first.character_class))
    if (length > 4) | (first.symbol < RESERVED_SYMBOLS) | (word.script * inward != 0):
        hashed = read_through(alphabet, text, start, end, word)
    word.identity = hashed >> 32 | 1


cdef inline uint64_t read_through(
    Alphabet alphabet, Text text, Py_ssize_t start, Py_ssize_t end, Word* word
) noexcept nogil:
    """Find the script and the hash of a word that is long, or does not start as Chinese."""
    cdef uint64_t hashed = 1
    cdef uint32_t character, classes = 0
    cdef Reading reading
    cdef Py_ssize_t i
    for i in range(start, end):
        character = character_at(text, i)
        reading = read(alphabet, character)
        classes |= 1 << reading.character_class
        if reading.character_class == characters.LETTER:  # They share a symbol, yet CT is not DNA.
            character -= 0xFEE0 * (0xFF21 <= character <= 0xFF5A)
            hashed = mixed(hashed, <uint64_t>(character | 0x20 * (character < 0x80)) << 16)
        else:
            hashed = mixed(hashed, reading.symbol)
    if classes & (1 << characters.HAN | 1 << characters.NUMERAL):
        word.script = CHINESE
    elif classes & (1 << characters.LETTER | 1 << characters.SYLLABLE):
        word.script = FOREIGN
    elif classes & 1 << characters.DIGIT:
        word.script = NUMBER
    elif classes & ~(1 << characters.SPACE | 1 << characters.CONTROL | 1 << characters.LINE_BREAK):
        word.script = SIGN
    else:
        word.script = BLANK
    return mixed(hashed, 0)


cdef inline Py_ssize_t whole_sentences(
    const Block* block, Text text, const Py_ssize_t* ends
) noexcept nogil:
    """How many words of a full block to keep, so that no name is cut in two."""
    cdef Py_ssize_t count, clause = 0
    cdef Py_UCS4 last
    for count in range(BLOCK, BLOCK // 2, -1):
        last = character_at(text, ends[block.places[count - 1]] - 1)
        if last in "。！？!?":
            return count
        if not clause and last in "，,；;.":
            clause = count
    return clause or BLOCK


cdef inline void read_block(
    Block* block, Alphabet alphabet, Text text, const Py_ssize_t* ends, Py_ssize_t first,
    Py_ssize_t total,
) noexcept nogil:
    """Describe the text's words from number `first` on. None of them is empty."""
    cdef Word* words = block.window + REACH
    cdef Py_ssize_t i, start, count = 0, place = first, end = ends[first - 1] if first else 0
    while place < total and count < BLOCK:
        start, end = end, ends[place]
        describe(alphabet, text, start, end, &words[count])
        words[count].hints, block.places[count] = 0, place
        place += 1
        if words[count].script != BLANK:
            count += 1
        elif is_line_break(character_at(text, start)):
            break
    if count == BLOCK:
        count = whole_sentences(block, text, ends)
        place = block.places[count - 1] + 1
    for i in range(REACH):
        set_edge(&block.window[i])
        set_edge(&words[count + i])
    block.count, block.first, block.stop = count, first, place
    block.has_blanks = count < place - first
