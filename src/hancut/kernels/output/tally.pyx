"""Counts the terms of texts without the GIL, making a string only of each distinct one."""

cimport cython
from cpython.unicode cimport PyUnicode_FromKindAndData
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from hancut.kernels.base.characters cimport (
    LETTER, Text, character_at, is_line_break, slice_of, text_of,
)
from hancut.kernels.base.hashing cimport mixed
from hancut.kernels.base.memory cimport prefetch, resize
from hancut.kernels.cut.userwords cimport is_word
from hancut.kernels.decode.decoder cimport Decoder, Job
from hancut.kernels.decode.labeller cimport NO_ENTITY, Label
from hancut.kernels.output.figures cimport (
    is_address, is_figure, is_measure_word, is_only_measure_word, takes_measure_word,
)
from hancut.kernels.output.stopwords cimport StopList, is_listed, stop_list
from hancut.kernels.output.terms cimport classes_in, has_content

from hancut.errors import HancutError

cdef enum:
    FEWEST_SLOTS = 1 << 8
    STRETCH = 1 << 11       # characters that are cut at a time, so that their words stay in the cache
    BATCH = 64              # words whose slots are fetched together
    LONGEST_KEPT_OUT = 3    # Longer words that never count, such as numbers, get no slot.

# What a spelling is.
cdef enum:
    NO_TERM = 1
    FIGURE = 2        # no term, unless it is a name or a user word
    MEASURE = 4       # the same, after a word that TAKES_MEASURE
    TAKES_MEASURE = 8
    ROLE_BITS = 4
    MOST_SPELLED = 1 << (32 - ROLE_BITS)

cdef struct Slot:
    uint64_t key       # a digest of the group and the spelling; 0 in an empty slot
    uint32_t count
    uint32_t about     # its roles; above them, where `spellings` has its group, length and characters


cdef inline uint64_t key_of(Text word, uint32_t group) noexcept nogil:
    """The two ends are all of most words, and need no loop."""
    cdef uint64_t key = mixed(
        mixed(group, word.length),
        <uint64_t>character_at(word, 0) << 21 | character_at(word, word.length - 1),
    )
    cdef Py_ssize_t i
    for i in range(1, word.length - 1):
        key = mixed(key, character_at(word, i))
    return key | 1


@cython.final
cdef class Tally:
    """Serves one thread at a time.

    `tags` says of each of the segmenter's tags whether it counts, or is None not to tag. With
    `figures`, numerals and measure words count too.
    """

    cdef Decoder segmenter
    cdef StopList stop_words
    cdef const uint8_t[::1] tags
    cdef bint coarse, figures
    cdef Py_ssize_t min_length
    cdef list spans  # of the words counted, while `places` wants them
    cdef Slot* slots
    cdef uint32_t* spellings
    cdef size_t mask, used, spelling_room
    cdef readonly size_t spelled, words_read  # The caller empties it before a count can overflow.

    def __cinit__(
        self, Decoder segmenter not None, bint coarse, frozenset stop_words not None, bytes tags,
        bint figures, Py_ssize_t min_length,
    ):
        self.segmenter, self.coarse, self.stop_words = segmenter, coarse, stop_list(stop_words)
        self.tags, self.figures, self.min_length = tags, figures, min_length
        self.grow(FEWEST_SLOTS)

    def __dealloc__(self):
        free(self.slots)
        free(self.spellings)

    def add(self, tuple texts not None, groups=None):
        """Count each text's terms for its group, which is a number."""
        cdef Py_ssize_t i, count = len(texts)
        cdef Text* views = NULL
        cdef uint32_t* numbers = NULL
        cdef Job job = self.segmenter.start(self.tags is not None, self.coarse)
        job.coarse = job.joins = self.coarse
        try:
            resize(&views, count * sizeof(Text))
            resize(&numbers, count * sizeof(uint32_t))
            for i in range(count):
                views[i], numbers[i] = text_of(texts[i]), 0 if groups is None else groups[i]
            with nogil:
                for i in range(count):
                    self.add_text(job, views[i], numbers[i])
        finally:
            free(views)
            free(numbers)
            job.coarse = self.segmenter.coarse
            self.segmenter.finish(job)

    def places(self, line):
        """Count one line, and return the start and end of each word that counted."""
        self.spans = []
        try:
            self.add((line,))
            return self.spans
        finally:
            self.spans = None

    def empty_into(self, counts):
        """Add what has been counted to the dict `counts[group]`, and forget it."""
        cdef size_t i
        cdef const uint32_t* spelling
        for i in range(self.mask + 1):
            if self.slots[i].count:
                spelling = self.spellings + (self.slots[i].about >> ROLE_BITS)
                word, group = PyUnicode_FromKindAndData(4, spelling + 2, spelling[1]), counts[spelling[0]]
                group[word] = group.get(word, 0) + self.slots[i].count
        memset(self.slots, 0, (self.mask + 1) * sizeof(Slot))
        self.used = self.spelled = self.words_read = 0

    cdef int add_text(self, Job job, Text text, uint32_t group) except -1 nogil:
        cdef Py_ssize_t start, end = 0
        while end < text.length:
            start, end = end, min(end + STRETCH, text.length)
            while end < text.length and not is_line_break(character_at(text, end - 1)):
                end += 1
            self.add_lines(job, slice_of(text, start, end), group)
        return 0

    cdef int add_lines(self, Job job, Text text, uint32_t group) except -1 nogil:
        cdef uint64_t[BATCH] keys
        cdef Py_ssize_t i, stop, first = 0
        cdef uint8_t barred = NO_TERM | FIGURE
        cdef bint counts, tags = self.tags is not None
        cdef Slot* slot
        cdef Slot spare
        job.count = 0
        job.cut(text)
        self.words_read += job.count
        if tags:
            job.tag(text, 0)
        while first < job.count:
            stop = min(first + BATCH, job.count)
            while 2 * (self.used + BATCH) > self.mask:
                self.grow(2 * (self.mask + 1))
            for i in range(first, stop):
                keys[i - first] = key_of(word_at(job, text, i), group)
                prefetch(&self.slots[keys[i - first] >> 32 & self.mask])
            for i in range(first, stop):
                slot = self.slot_of(keys[i - first])
                if not slot.key:
                    slot = self.admit(slot, &spare, keys[i - first], job, text, i, group)
                if not tags or self.has_wanted_tag(job, i):
                    counts = slot.about & barred == 0
                    if slot.about & barred & ~NO_TERM:
                        counts = is_vouched_for(job, text, i)
                    slot.count += counts
                    if self.spans is not None and counts:
                        with gil:
                            self.spans.append((job.ends[i - 1] if i else 0, job.ends[i]))
                if slot.about & TAKES_MEASURE:
                    barred = NO_TERM | FIGURE | MEASURE
                elif barred & MEASURE and character_at(text, job.ends[i] - 1) != c' ':
                    barred = NO_TERM | FIGURE
            first = stop
        return 0

    cdef inline bint has_wanted_tag(self, Job job, Py_ssize_t word) noexcept nogil:
        return job.tags[word] < self.tags.shape[0] and self.tags[job.tags[word]]

    cdef inline Slot* slot_of(self, uint64_t key) noexcept nogil:
        """The key's slot, or the empty one where it belongs."""
        cdef size_t at = key >> 32 & self.mask
        while self.slots[at].key != key and self.slots[at].key:
            at = (at + 1) & self.mask
        return &self.slots[at]

    cdef uint8_t roles_of(self, Text word) noexcept nogil:
        cdef unsigned int classes = classes_in(word)
        cdef uint8_t roles = TAKES_MEASURE if takes_measure_word(word) else 0
        if word.length < self.min_length or not has_content(classes) or is_listed(self.stop_words, word):
            return roles | NO_TERM
        if self.figures:
            return 0
        if is_figure(word) or is_only_measure_word(word) or classes & 1 << LETTER and is_address(word):
            return roles | FIGURE
        return roles | (MEASURE if is_measure_word(word) else 0)

    cdef Slot* admit(
        self, Slot* slot, Slot* spare, uint64_t key, Job job, Text text, Py_ssize_t index, uint32_t group
    ) except NULL nogil:
        """Fill the empty `slot` for a new word; or `spare`, if the word is not worth keeping."""
        cdef Text word = word_at(job, text, index)
        cdef Slot filled = Slot(key, 0, self.spelled << ROLE_BITS | self.roles_of(word))
        cdef size_t i, end = self.spelled + 2 + word.length
        if word.length > LONGEST_KEPT_OUT and (
            filled.about & NO_TERM or filled.about & FIGURE and not is_vouched_for(job, text, index)
        ):
            spare[0] = filled
            return spare
        if end > self.spelling_room:
            if 2 * end > MOST_SPELLED:
                with gil:
                    raise HancutError("one text has too many different terms: give it in parts")
            resize(&self.spellings, 2 * end * sizeof(uint32_t))
            self.spelling_room = 2 * end
        self.spellings[self.spelled], self.spellings[self.spelled + 1] = group, word.length
        for i in range(<size_t>word.length):
            self.spellings[self.spelled + 2 + i] = character_at(word, i)
        slot[0], self.spelled, self.used = filled, end, self.used + 1
        return slot

    cdef int grow(self, size_t size) except -1 nogil:
        cdef Slot* old = self.slots
        cdef Slot* slots = <Slot*>calloc(size, sizeof(Slot))
        cdef size_t i, old_size = self.mask + 1 if old else 0
        if slots == NULL:
            with gil:
                raise MemoryError()
        self.slots, self.mask = slots, size - 1
        for i in range(old_size):
            if old[i].key:
                self.slot_of(old[i].key)[0] = old[i]
        free(old)
        return 0


cdef inline Text word_at(Job job, Text text, Py_ssize_t index) noexcept nogil:
    return slice_of(text, job.ends[index - 1] if index else 0, job.ends[index])


cdef inline bint is_vouched_for(Job job, Text text, Py_ssize_t index) noexcept nogil:
    """A name or a user word is a term, however much it looks like a number: 三一, 三七."""
    cdef Label label
    if job.coarse:
        label = job.labeller.coarse.labels[index]
        return label.entity != NO_ENTITY or is_word(label.claim)
    return job.user_words.longest and is_word(job.user_words.get(word_at(job, text, index)))
