"""Lists a text's entities: the names that the model finds, and what a rule finds between them.

The rule is a regular expression, which needs the GIL. So it is asked last, only about stretches of
characters that it could match, and only about those whose answer it does not remember.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint16_t, uint32_t
from libc.stdlib cimport free

from hancut.kernels.base.characters cimport character_at, slice_of, text_of
from hancut.kernels.base.folding cimport fold_table, fold_word
from hancut.kernels.base.memory cimport resize
from hancut.kernels.base.strings cimport SIGNAL_MASK, substring
from hancut.kernels.decode.decoder cimport LONG_TEXT
from hancut.kernels.decode.labeller cimport NO_ENTITY, Label, Words
from hancut.kernels.output.stopwords cimport digest_of, mix

from collections import namedtuple

cdef extern from "Python.h":
    bint is_decimal "Py_UNICODE_ISDECIMAL"(Py_UCS4 character)
    int PyGC_Disable()
    int PyGC_Enable()

cdef enum:
    LONGEST_BY_RULE = 63  # characters; the bits of Mention.word_ends
    UNASKED = -1  # as a label
    # An answer is a match's length, or 0, and above that its label's number in the rule.
    LENGTH_BITS = 6
    ANSWER_BITS = 12

cdef enum Use:
    UNUSED
    INSIDE
    OPENER

cdef const uint16_t* FOLDS = fold_table()

Entity = namedtuple("Entity", ["text", "start", "end", "label"], module="hancut")
Entity.__doc__ = "A name, time or quantity, and its place: `text == source[start:end]`."


@cython.final
cdef class Rule:
    """A regular expression over folded text, whose named groups are labels."""

    def __cinit__(self, pattern, str openers not None):
        """Every match starts with one of the `openers`.

        Besides ASCII and digits, the pattern spells out each character that it matches or looks at,
        with no wildcard or range. It looks at one character before a match at most.
        """
        cdef Py_ssize_t character
        self.pattern, self.labels = pattern, tuple(pattern.groupindex)
        for character in range(BASIC_PLANE):
            self.uses[character] = INSIDE if 0x20 <= character < 0x7F or is_decimal(character) else UNUSED
        for spelled in set(pattern.pattern):
            self.uses[ord(spelled)] = INSIDE
        for spelled in openers:
            self.uses[ord(spelled)] = OPENER
        for character in range(BASIC_PLANE):
            self.uses[character] = self.uses[FOLDS[character]]


cdef inline int use_at(Rule rule, Text text, Py_ssize_t at) noexcept nogil:
    cdef uint32_t character = character_at(text, at)
    return rule.uses[character] if character < BASIC_PLANE else UNUSED


cdef inline Mention stretch_from(Rule rule, Text text, Words words, Py_ssize_t i) noexcept nogil:
    """What the rule could read from word `i` on, short of the next name."""
    cdef Py_ssize_t start = words.ends[i - 1] if i else 0
    cdef Mention stretch = Mention(start, start, UNASKED, 0)
    while stretch.end < start + LONGEST_BY_RULE and use_at(rule, text, stretch.end):
        stretch.end += 1
        if stretch.end == words.ends[i]:
            stretch.word_ends |= <uint64_t>1 << stretch.end - start
            i += 1
            if i == words.count or words.labels[i].entity != NO_ENTITY:
                break
    return stretch


cdef inline int look_back(Rule rule, Text text, Mention stretch) noexcept nogil:
    return stretch.start > 0 and use_at(rule, text, stretch.start - 1) != UNUSED


cdef inline uint64_t digest_for(Rule rule, Text text, Mention stretch) noexcept nogil:
    """Of all that the answer depends on. Its top bits pick a place in the memo, which holds the rest."""
    cdef int before = look_back(rule, text, stretch)
    cdef uint64_t digest = digest_of(FOLDS, slice_of(text, stretch.start - before, stretch.end))
    return mix((digest << 32 | digest >> 32) ^ (stretch.word_ends | before))


cdef inline int remembered(Rule rule, uint64_t digest) noexcept nogil:
    cdef uint64_t answer = rule.memo[digest >> 64 - MEMO_BITS] ^ digest << ANSWER_BITS
    return <int>answer if answer >> ANSWER_BITS == 0 else UNASKED


cdef int ask(Rule rule, Text text, Mention stretch) except -1:
    """Find the longest match of whole words."""
    cdef uint64_t digest = digest_for(rule, text, stretch)
    cdef int answer = remembered(rule, digest), before = look_back(rule, text, stretch)
    cdef Py_ssize_t length = stretch.end - stretch.start
    if answer != UNASKED:
        return answer
    folded, answer = fold_word(substring(text, stretch.start - before, stretch.end)), 0
    while length and (match := rule.pattern.match(folded, before, before + length)) is not None:
        length = match.end() - before
        if stretch.word_ends >> length & 1:
            answer = rule.labels.index(match.lastgroup) << LENGTH_BITS | length
            break
        while length and not stretch.word_ends >> length & 1:
            length -= 1
    # One word holds both, so a thread that reads it without the GIL never sees half an entry.
    rule.memo[digest >> 64 - MEMO_BITS] = digest << ANSWER_BITS | answer
    return answer


cdef inline Mention answered(Finder finder, Py_ssize_t start, int answer) noexcept nogil:
    cdef Py_ssize_t length = answer & (1 << LENGTH_BITS) - 1
    return Mention(start, start + length, finder.first_of_rule + (answer >> LENGTH_BITS), 0)


cdef inline Py_ssize_t entity_stop(Words words, Py_ssize_t first) noexcept nogil:
    """The whitespace inside a name has no label, so look for the next word that has one."""
    cdef Py_ssize_t i, stop = first + 1
    for i in range(first + 1, words.count):
        if words.labels[i].opens:
            break
        if words.labels[i].entity != NO_ENTITY:
            stop = i + 1
    return stop


@cython.final
cdef class Finder:
    def __cinit__(self, Decoder decoder not None, Rule rule not None):
        cdef tuple learnt = decoder.model.labels
        self.rule, self.labels, self.first_of_rule = rule, learnt + rule.labels, len(learnt)

    def __dealloc__(self):
        free(self.reads)
        free(self.mentions)

    cdef int append(self, Mention mention) except -1 nogil:
        if self.count == self.capacity:
            resize(&self.mentions, (2 * self.count + 16) * sizeof(Mention))
            self.capacity = 2 * self.count + 16
        self.mentions[self.count] = mention
        self.count += 1
        return 0

    cdef int add(self, Job job, Text text) except -1 nogil:
        cdef Py_ssize_t i, start, end = 0, covered = 0, first = self.count
        cdef Mention stretch
        cdef int answer
        job.count = 0
        job.name(text)
        cdef Words words = job.labeller.fine
        for i in range(words.count):
            start, end = end, words.ends[i]
            if start < covered:
                continue
            if words.labels[i].entity != NO_ENTITY:
                covered = words.ends[entity_stop(words, i) - 1]
                self.append(Mention(start, covered, words.labels[i].entity, 0))
            elif use_at(self.rule, text, start) == OPENER:
                stretch = stretch_from(self.rule, text, words, i)
                if not stretch.word_ends:
                    continue
                answer = remembered(self.rule, digest_for(self.rule, text, stretch))
                if answer:
                    self.append(stretch if answer == UNASKED else answered(self, start, answer))
        if self.read_count == self.read_capacity:
            resize(&self.reads, (2 * self.read_count + 4) * sizeof(Read))
            self.read_capacity = 2 * self.read_count + 4
        self.reads[self.read_count] = Read(text, first, self.count)
        self.read_count += 1
        return 0

    cdef int settle(self) except -1:
        """Ask the rule what is still open, and drop each match that starts inside another."""
        cdef Py_ssize_t i, j, covered, first, count = 0
        cdef Mention mention
        cdef Text text
        for i in range(self.read_count):
            text, first, covered = self.reads[i].text, count, 0
            for j in range(self.reads[i].first, self.reads[i].stop):
                mention = self.mentions[j]
                if mention.start >= covered and mention.label == UNASKED:
                    mention = answered(self, mention.start, ask(self.rule, text, mention))
                if covered <= mention.start < mention.end:
                    self.mentions[count], covered = mention, mention.end
                    count += 1
                if j & SIGNAL_MASK == SIGNAL_MASK:
                    PyErr_CheckSignals()
            self.reads[i] = Read(text, first, count)
        self.count = count
        return 0

    cdef list entities(self, Read read):
        cdef list found = []
        cdef Mention mention
        cdef Py_ssize_t i
        for i in range(read.first, read.stop):
            mention = self.mentions[i]
            found.append(tuple.__new__(Entity, (
                substring(read.text, mention.start, mention.end), mention.start, mention.end,
                self.labels[mention.label],
            )))
            if i & SIGNAL_MASK == SIGNAL_MASK:
                PyErr_CheckSignals()
        return found


cdef int add_texts(Finder finder, Job job, const Text* texts, Py_ssize_t count) except -1 nogil:
    cdef Py_ssize_t i
    for i in range(count):
        finder.add(job, texts[i])
    return 0


def find_entities(Decoder decoder not None, list texts not None, Rule rule not None):
    """Return the entities of each text. No other thread may change the list meanwhile."""
    cdef Py_ssize_t i, length = 0, count = len(texts)
    cdef Text* views = NULL
    cdef bint was_collecting = False
    cdef Finder finder = Finder.__new__(Finder, decoder, rule)
    cdef Job job = decoder.start(False, True)
    try:
        resize(&views, count * sizeof(Text))
        for i in range(count):
            views[i] = text_of(texts[i])
            length += views[i].length
        if length < LONG_TEXT:
            add_texts(finder, job, views, count)
        else:
            with nogil:
                add_texts(finder, job, views, count)
        finder.settle()
        was_collecting = PyGC_Disable()  # These many new objects hold no cycle to search for.
        return [finder.entities(finder.reads[i]) for i in range(count)]
    finally:
        if was_collecting:
            PyGC_Enable()
        free(views)
        decoder.finish(job)


def fine_words(Decoder decoder not None, text):
    """Return each fine word's end, and whether a name, and then any coarse word, goes on into it."""
    cdef Job job = decoder.start(False, True)
    cdef Py_ssize_t i
    cdef Label label
    cdef list found = []
    try:
        job.joins = True
        job.name(text_of(text))
        job.labeller.join(job, text_of(text))
        for i in range(job.count):
            label = job.labeller.fine.labels[i]
            found.append((job.ends[i], label.entity != NO_ENTITY and not label.opens, label.join > 0))
        return found
    finally:
        decoder.finish(job)
