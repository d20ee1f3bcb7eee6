"""Makes the terms that a search index holds for a text, and that a query looks up.

A unit is a Han or kana character, a run of letters, or a number. For 喝红茶的人:

    units    喝  红  茶  人            those of the words that are not stop words
    pairs    喝红  红茶  茶的  的人      neighbours, of which one may be a stop word of one character
    again    喝  红茶  人              each word's only unit, or its first pair

So the cut gives the terms their weights but not their spellings, and a query matches a text that
was cut another way: 糖尿病 and 糖尿/病史. A word that has signs in it, such as C#, is a term too.
A coarse word and each of its fine words all count as words.
"""

cimport cython
from cpython.list cimport PyList_New
from cpython.ref cimport Py_INCREF, PyObject
from cpython.unicode cimport PyUnicode_DATA
from libc.stdint cimport uint16_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from hancut.kernels.base.characters cimport (
    BASIC_PLANE, DIGIT, HAN, LETTER, MARK, SYLLABLE, character_at, class_table, slice_of, text_of,
)
from hancut.kernels.base.folding cimport fold_table, folded
from hancut.kernels.base.memory cimport resize
from hancut.kernels.base.strings cimport put, substring
from hancut.kernels.decode.decoder cimport LONG_TEXT
from hancut.kernels.decode.labeller cimport Words
from hancut.kernels.decode.subwords cimport Span
from hancut.kernels.output.stopwords cimport is_listed, stop_list
from hancut.kernels.output.terms cimport classes_in, has_content

import re
import unicodedata

cdef extern from "Python.h":
    object PyUnicode_New(Py_ssize_t length, Py_UCS4 widest)

cdef enum:
    LONGEST_TERM = 255  # characters; search engines refuse much longer ones
    NO_UNIT = -1
    IN_UNITS = 1 << HAN | 1 << SYLLABLE | 1 << LETTER | 1 << DIGIT
    WIDE_POINT = 0xFF0E

cdef enum Role:
    INSIDE     # not the first character of its word
    DROPPED
    LINK_WORD  # a stop word of one character
    KEPT

cdef PyObject* SINGLES[BASIC_PLANE]
cdef const uint8_t* CLASSES = class_table()
cdef const uint16_t* FOLDS = fold_table()
cdef str RARE_RUN = r"[0-9A-Za-z]?[^\0-\x7f\u4e00-\u9fff\uff01-\uff5e]+"


cdef inline bint is_common_han(uint32_t character) noexcept nogil:
    return 0x4E00 <= character <= 0x9FFF


cdef inline int class_at(Text text, Py_ssize_t at) noexcept nogil:
    cdef uint32_t character = character_at(text, at)
    return HAN if is_common_han(character) else CLASSES[character]


cdef inline bint may_compose(uint32_t character) noexcept nogil:
    """Whether the table of folds may not be enough, as for ﬁ, ⼈ (the radical) and accents."""
    if is_common_han(character) or character < 0x80 or 0xFF01 <= character <= 0xFF5E:
        return False
    return 1 << CLASSES[character] & (IN_UNITS | 1 << MARK) != 0


cdef str compose_one(Py_UCS4 character):
    cdef object text = character
    if 0xFE00 <= <uint32_t>character <= 0xFE0F or 0xE0100 <= <uint32_t>character <= 0xE01EF:
        return ""  # It only chooses a glyph.
    if not may_compose(character):
        return text
    # Letter case stays until the text is cut, since user words have theirs. ß and ς cannot wait.
    if text.casefold() != text.lower():
        text = text.casefold()
    return unicodedata.normalize("NFKD", text)


def compose(run):
    return unicodedata.normalize("NFC", "".join([compose_one(one) for one in <str>run[0]]))


cdef inline Py_ssize_t unit_end(Text text, Py_ssize_t start, int kind) noexcept nogil:
    cdef Py_ssize_t end = start + 1
    cdef int following
    while end < text.length:
        following = class_at(text, end)
        if following != MARK and (
            kind == HAN or kind == SYLLABLE or following != kind and not (
                kind == DIGIT and character_at(text, end) in (c'.', WIDE_POINT)
                and end + 1 < text.length and class_at(text, end + 1) == DIGIT
            )
        ):
            break
        end += 1
    return end


cdef inline void put_twice(Span* out, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    out[0].start = out[1].start = start
    out[0].end = out[1].end = min(end, start + LONGEST_TERM)


cdef Py_ssize_t put_signed_word(
    Span** out, Text text, const uint8_t* roles, Py_ssize_t sign, Py_ssize_t offset
) noexcept nogil:
    """Write the letters, digits and signs that share a word with `sign`, and return their end."""
    cdef Py_ssize_t start = sign, end = sign + 1
    while roles[start] == INSIDE and class_at(text, start - 1) != HAN:
        start -= 1
    while roles[end] == INSIDE and class_at(text, end) != HAN:
        end += 1
    put_twice(out[0], offset + start, offset + end)
    out[0] += has_content(classes_in(slice_of(text, start, end)))
    return end


cdef inline object unit_string(Text text, Py_ssize_t at):
    cdef uint32_t character = character_at(text, at)
    if character >= BASIC_PLANE:
        return substring(text, at, at + 1)
    if SINGLES[character] == NULL:
        string = substring(text, at, at + 1)
        Py_INCREF(string)
        SINGLES[character] = <PyObject*>string
    return <object>SINGLES[character]


cdef inline object term_string(Text text, Py_ssize_t start, Py_ssize_t end):
    """Most pairs are rare, so it is quicker to make one than to look for it among the words."""
    if end - start == 1:
        return unit_string(text, start)
    if end - start != 2 or text.width != sizeof(uint16_t) or character_at(text, start) < 0x100:
        return substring(text, start, end)
    string = PyUnicode_New(2, BASIC_PLANE - 1)
    memcpy(PyUnicode_DATA(string), <const uint16_t*>text.data + start, 2 * sizeof(uint16_t))
    return string


@cython.final
cdef class Indexer:
    """Serves one thread. With `tags`, only words that have one give terms, pairs included."""

    def __cinit__(
        self, Decoder decoder not None, frozenset stop_words not None, frozenset tags=None,
        bint normalizes=True,
    ):
        self.decoder, self.stop_words = decoder, stop_list(stop_words)
        self.tags, self.normalizes = tags, normalizes
        self.terms, self.pairs = Spans.__new__(Spans), Spans.__new__(Spans)
        self.clear()

    def __dealloc__(self):
        free(self.roles)
        free(<void*>self.text.data)

    def find(self, text):
        cdef Text view = text_of(text)
        cdef Job job = self.start()
        try:
            self.clear()
            if view.length < LONG_TEXT:
                self.add(job, view)
            else:
                with nogil:
                    self.add(job, view)
        finally:
            self.decoder.finish(job)
        return self.strings(0, self.terms.count)

    cdef Job start(self):
        cdef Job job = self.decoder.start(self.tags is not None)
        if self.tags is not None:
            self.tag_is_wanted = bytes([name in self.tags for name in self.decoder.tag_names])
            self.wanted_tags = self.tag_is_wanted
        return job

    cdef void clear(self) noexcept nogil:
        self.text.width, self.text.length, self.terms.count = sizeof(uint16_t), 0, 0

    cdef int add(self, Job job, Text text) except -1 nogil:
        cdef Py_ssize_t offset = self.text.length
        if self.append(text) and self.normalizes:
            with gil:
                self.composed = re.sub(RARE_RUN, compose, substring(text, 0, text.length))
                text = text_of(self.composed)
            self.text.length = offset
            self.append(text)
        job.count = 0
        job.cut(text)
        if self.wanted_tags:
            job.tag(text, 0)
        self.mark_words(job, text)
        if job.coarse:
            self.mark_fine_words(job)
        self.add_terms(text, offset)
        return self.repeat_joining_pairs(job, text, offset) if job.coarse else 0

    cdef bint append(self, Text text) except -1 nogil:
        """Add the folded copy of `text`, and say whether any of its characters may compose."""
        cdef Py_ssize_t i, offset = self.text.length, width = max(text.width, self.text.width)
        cdef uint32_t character
        cdef uint16_t earlier
        cdef bint is_rare = False, normalizes = self.normalizes
        if (offset + text.length) * width > self.room:
            resize(&self.text.data, (offset + text.length) * width * 3 // 2)
            self.room = (offset + text.length) * width * 3 // 2
        cdef uint16_t* narrow = <uint16_t*>self.text.data
        cdef uint32_t* wide = <uint32_t*>self.text.data
        if width > self.text.width:
            for i in reversed(range(offset)):
                memcpy(&earlier, narrow + i, sizeof(earlier))  # since the two overlap
                wide[i] = earlier
        for i in range(text.length):
            character = character_at(text, i)
            is_rare |= may_compose(character)
            if normalizes:
                character = folded(FOLDS, character)
            if width == sizeof(uint16_t):
                narrow[offset + i] = character
            else:
                wide[offset + i] = character
        self.text.width, self.text.length = width, offset + text.length
        return is_rare

    cdef int mark_words(self, Job job, Text text) except -1 nogil:
        """Put each word's Role at its first character."""
        cdef Py_ssize_t i, start, end = 0
        cdef bint is_stop_word
        resize(&self.roles, text.length + 1)
        memset(self.roles, INSIDE, text.length)
        self.roles[text.length] = DROPPED
        for i in range(job.count):
            start, end = end, job.ends[i]
            if self.wanted_tags and not self.wanted_tags[job.tags[i]]:
                self.roles[start] = DROPPED
            else:
                is_stop_word = is_listed(self.stop_words, slice_of(text, start, end))
                self.roles[start] = KEPT - is_stop_word * (1 + (end - start > 1))
        return 0

    cdef void mark_fine_words(self, Job job) noexcept nogil:
        cdef Words fine = job.labeller.fine
        cdef Py_ssize_t i
        cdef int role = self.roles[0]
        for i in range(fine.count - 1):
            if self.roles[fine.ends[i]] != INSIDE:
                role = self.roles[fine.ends[i]]
            elif role == KEPT:
                self.roles[fine.ends[i]] = KEPT

    cdef int repeat_joining_pairs(self, Job job, Text text, Py_ssize_t offset) except -1 nogil:
        """Add the first pair of each coarse word that starts with a fine word of one character."""
        cdef Py_ssize_t i, start, second, end = 0
        cdef int kind
        for i in range(job.count):
            start, second, end = end, end + 1, job.ends[i]
            if second < end and self.roles[second] == KEPT:
                kind = class_at(text, second)
                if 1 << class_at(text, start) & IN_UNITS and 1 << kind & IN_UNITS:
                    self.terms.add(
                        offset + start, offset + min(unit_end(text, second, kind), start + LONGEST_TERM)
                    )
        return 0

    cdef int add_terms(self, Text text, Py_ssize_t offset) except -1 nogil:
        """Each is written twice, and then counted as often as it is due, which needs no branch."""
        cdef Py_ssize_t at = 0, after, last_start = 0, last_end = NO_UNIT, signed_end = 0
        cdef int kind, role = DROPPED, last_role = DROPPED
        cdef bint is_paired
        cdef const uint8_t* roles = self.roles
        self.terms.reserve(2 * text.length + 2)
        self.pairs.reserve(2 * text.length + 2)
        cdef Span* units = self.terms.items + self.terms.count
        cdef Span* pairs = self.pairs.items
        while at < text.length:
            role = max(<int>roles[at], role * (roles[at] == INSIDE))
            kind = class_at(text, at)
            if not 1 << kind & IN_UNITS:
                if min(roles[at], roles[at + 1]) == INSIDE and role == KEPT and at >= signed_end:
                    signed_end = put_signed_word(&pairs, text, roles, at, offset)
                at += 1
                continue
            after = unit_end(text, at, kind)
            put_twice(units, offset + at, offset + after)
            put_twice(pairs, offset + last_start, offset + after)
            units += (role == KEPT) + ((roles[at] == KEPT) & (roles[after] != INSIDE))
            is_paired = (last_end == at) & (last_role + role >= KEPT + LINK_WORD)
            pairs += is_paired + (is_paired & (roles[last_start] == KEPT) & (roles[at] == INSIDE))
            last_start, last_end, last_role, at = at, after, role, after
        cdef Py_ssize_t pair_count = pairs - self.pairs.items
        self.terms.count = units - self.terms.items
        self.terms.reserve(pair_count)
        memcpy(self.terms.items + self.terms.count, self.pairs.items, pair_count * sizeof(Span))
        self.terms.count += pair_count
        return 0

    cdef list strings(self, Py_ssize_t first, Py_ssize_t last):
        cdef list terms = PyList_New(last - first)
        cdef const Span* spans = self.terms.items + first
        cdef Text text = self.text
        cdef Py_ssize_t i, start, end
        term = None
        for i in range(last - first):
            start, end = spans[i].start, spans[i].end
            if end - start == 1 or i == 0 or start != spans[i - 1].start or end != spans[i - 1].end:
                term = term_string(text, start, end)
            put(terms, i, term)
        return terms
