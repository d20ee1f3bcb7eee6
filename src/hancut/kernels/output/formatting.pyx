"""Writes a selection's words as UTF-8 text or JSON, without the GIL."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memcpy, strlen

from hancut.kernels.base.characters cimport Text, character_at, slice_of, text_of
from hancut.kernels.base.memory cimport resize
from hancut.kernels.output.selection cimport UNKNOWN, Passage, Selection, Word
from hancut.kernels.base.utf8 cimport encode_utf8, is_surrogate

cpdef enum Style:
    JOINED  # 我 爱, or with tags 我/r 爱/v
    ARRAY   # ["我","爱"], or with tags [{"word":"我","tag":"r"},...]
    TOKENS  # [{"text":"我","start":0,"end":1},...]
    RECORD  # {"text":"我爱","tokens":[...]}
    # Entities have "label" for "tag", and "entities" for "tokens".

cdef enum:
    BYTES_A_CHARACTER = 6  # at most: an escape
    BYTES_OF_SYNTAX = 128  # at most, with the numbers, for a word
    FIRST_PLAIN = 0x3000   # From here to the surrogates lies most text, and nothing to escape.
    FIRST_SURROGATE = 0xD800

cdef const char* HEX = "0123456789abcdef"


cdef inline uint8_t* put(uint8_t* out, const char* syntax) noexcept nogil:
    memcpy(out, syntax, strlen(syntax))
    return out + strlen(syntax)


cdef inline uint8_t* put_number(uint8_t* out, size_t number) noexcept nogil:
    cdef size_t rest = number // 10
    cdef int i, digits = 1
    while rest:
        rest //= 10
        digits += 1
    for i in range(digits - 1, -1, -1):
        out[i] = c'0' + number % 10
        number //= 10
    return out + digits


cdef inline uint8_t* put_probability(uint8_t* out, float probability) noexcept nogil:
    """Four decimals, whatever the locale: 0.25 is first written as 102500."""
    cdef uint8_t* end = put_number(out, 100_000 + <size_t>(probability * 10_000 + 0.5))
    out[0], out[1] = out[1], c'.'
    return end


cdef inline bint needs_json_escape(uint32_t character) noexcept nogil:
    # JSON allows the last three, but some readers end a line at them.
    return character < 0x20 or character in (c'"', c'\\', 0x85, 0x2028, 0x2029)


cdef uint8_t* put_escape(uint8_t* out, uint32_t character) noexcept nogil:
    cdef int i
    out[0] = c'\\'
    if character in (c'"', c'\\'):
        out[1] = character
        return out + 2
    out[1] = c'u'
    for i in range(4):
        out[2 + i] = HEX[character >> 12 - 4 * i & 0xF]
    return out + 6


cdef inline uint8_t* put_text(uint8_t* out, Text text, bint is_json) noexcept nogil:
    cdef uint32_t character
    cdef Py_ssize_t i
    for i in range(text.length):
        character = character_at(text, i)
        if FIRST_PLAIN <= character < FIRST_SURROGATE:
            out = encode_utf8(out, character)
        elif is_surrogate(character) or is_json and needs_json_escape(character):
            out = put_escape(out, character)
        else:
            out = encode_utf8(out, character)
    return out


cdef inline uint8_t* put_string(uint8_t* out, Text text) noexcept nogil:
    return put(put_text(put(out, '"'), text, True), '"')


@cython.final
cdef class Writer:
    cdef Selection selection
    cdef Style style
    cdef bint has_entities
    cdef bytes delimiter
    cdef const char* between
    cdef Py_ssize_t between_size
    cdef Text* tags
    cdef Py_ssize_t most_beside_word  # bytes
    cdef uint8_t* data
    cdef Py_ssize_t* ends  # in `data`, of each passage and its line feed
    cdef Py_ssize_t size, capacity

    def __cinit__(self, Selection selection, Style style, str delimiter):
        cdef Py_ssize_t i, longest = 0
        self.selection, self.style = selection, style
        self.has_entities = selection.finder is not None
        self.delimiter = delimiter.encode(errors="backslashreplace") if style == JOINED else b","
        self.between, self.between_size = self.delimiter, len(self.delimiter)
        selection.find_words()
        resize(&self.ends, selection.passage_count * sizeof(Py_ssize_t))
        resize(&self.tags, len(selection.tag_names) * sizeof(Text))
        for i in range(len(selection.tag_names)):
            self.tags[i] = text_of(selection.tag_names[i])
            longest = max(longest, self.tags[i].length)
        self.most_beside_word = BYTES_OF_SYNTAX + BYTES_A_CHARACTER * longest + self.between_size
        with nogil:
            for i in range(selection.passage_count):
                self.write_passage(selection.passages[i])
                self.ends[i] = self.size

    def __dealloc__(self):
        free(self.tags)
        free(self.data)
        free(self.ends)

    cdef inline uint8_t* room_for(self, Text text) except NULL nogil:
        cdef Py_ssize_t needed = self.size + BYTES_A_CHARACTER * text.length + self.most_beside_word
        if needed > self.capacity:
            resize(&self.data, 2 * needed)
            self.capacity = 2 * needed
        return self.data + self.size

    cdef int write_passage(self, Passage passage) except -1 nogil:
        cdef uint8_t* out = self.room_for(passage.text)
        cdef bint is_first = True
        cdef const Word* word
        cdef Py_ssize_t i
        cdef Text text
        if self.style == RECORD:
            out = put_string(put(out, '{"text":'), passage.text)
            out = put(out, ',"entities":') if self.has_entities else put(out, ',"tokens":')
        if self.style != JOINED:
            out = put(out, "[")
        for i in range(passage.first, passage.last):
            word = &self.selection.words[i]
            if word.is_dropped:
                continue
            text, self.size = slice_of(passage.text, word.start, word.end), out - self.data
            out = self.room_for(text)
            if not is_first:
                out = self.put_delimiter(out)
            is_first = False
            if self.style != JOINED:
                out = self.put_json(out, text, word)
                continue
            out = put_text(out, text, False)
            if word.tag != UNKNOWN:
                out = put_text(put(out, "/"), self.tags[word.tag], False)
        if self.style != JOINED:
            out = put(out, "]}") if self.style == RECORD else put(out, "]")
        self.size = put(out, "\n") - self.data
        return 0

    cdef inline uint8_t* put_delimiter(self, uint8_t* out) noexcept nogil:
        if self.between_size == 1:
            out[0] = self.between[0]
        else:
            memcpy(out, self.between, self.between_size)
        return out + self.between_size

    cdef uint8_t* put_json(self, uint8_t* out, Text text, const Word* word) noexcept nogil:
        if self.style != ARRAY:
            out = put_string(put(out, '{"text":'), text)
            out = put_number(put(out, ',"start":'), word.start)
            out = put_number(put(out, ',"end":'), word.end)
        elif self.selection.tags:
            out = put_string(put(out, '{"word":'), text)
        else:
            return put_string(out, text)
        if word.tag != UNKNOWN:
            out = put(out, ',"label":') if self.has_entities else put(out, ',"tag":')
            out = put_string(out, self.tags[word.tag])
        if word.confidence >= 0:
            out = put_probability(put(out, ',"confidence":'), word.confidence)
        return put(out, "}")


def format_lines(Selection selection not None, block, Style style, str delimiter not None):
    """Return a line for each line of `block`, all of which end in a line feed."""
    cdef Text text = text_of(block)
    cdef Py_ssize_t at, start = 0
    with nogil:
        for at in range(text.length):
            if character_at(text, at) == c'\n':
                selection.add_passage(slice_of(text, start, at))
                start = at + 1
    cdef Writer writer = Writer(selection, style, delimiter)
    return writer.data[:writer.size] if writer.size else b""


def format_texts(Selection selection not None, list texts, Style style, str delimiter not None):
    """Return the result for each of `texts`, with no line feed after it."""
    cdef Py_ssize_t i
    for text in texts:
        selection.add_passage(text_of(text))
    cdef Writer writer = Writer(selection, style, delimiter)
    return [
        writer.data[writer.ends[i - 1] if i else 0:writer.ends[i] - 1]
        for i in range(selection.passage_count)
    ]
