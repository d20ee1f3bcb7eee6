"""Finds the words that a command will write, for a block of passages at a time."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from hancut.kernels.base.characters cimport character_at, slice_of, text_of
from hancut.kernels.base.memory cimport resize
from hancut.kernels.decode.posteriors cimport scale_for, weigh
from hancut.kernels.decode.subwords cimport Span, add_sub_words
from hancut.kernels.output.entities cimport Mention, Rule
from hancut.kernels.output.stopwords cimport is_listed, mix, stop_list
from hancut.kernels.output.terms cimport classes_in, has_content

cdef extern from "Python.h":
    bint is_space "Py_UNICODE_ISSPACE"(Py_UCS4 character) nogil

cdef enum:
    LAST_SPACE = 0x3000
    FIRST_HAN = 0x4E00
    LAST_HAN = 0x9FFF
    RECENT_BITS = 12


cdef inline bint is_space_at(Text text, Py_ssize_t at) noexcept nogil:
    return character_at(text, at) <= LAST_SPACE and is_space(character_at(text, at))


cdef inline bint is_blank(Text word) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(word.length):
        if not is_space_at(word, i):
            return False
    return True


cdef Py_ssize_t number_kinds(Selection selection, uint64_t* kinds) noexcept nogil:
    """Replace each tag by the place in `kinds` of that tag with its word's first character.

    All common Han characters count as one. A kind may be listed again, which does no harm.
    """
    cdef int32_t[1 << RECENT_BITS] recent
    cdef Py_ssize_t i, j, count = 0
    cdef uint32_t first
    cdef uint64_t kind
    cdef int32_t* place
    cdef Word* word
    memset(recent, UNKNOWN, sizeof(recent))
    for i in range(selection.passage_count):
        for j in range(selection.passages[i].first, selection.passages[i].last):
            word = &selection.words[j]
            if word.tag != UNKNOWN:
                first = character_at(selection.passages[i].text, word.start)
                kind = <uint64_t>word.tag << 32 | (FIRST_HAN if FIRST_HAN <= first <= LAST_HAN else first)
                place = &recent[mix(kind) >> 64 - RECENT_BITS]
                if place[0] == UNKNOWN or kinds[place[0]] != kind:
                    place[0], kinds[count] = <int32_t>count, kind
                    count += 1
                word.tag = place[0]
    return count


@cython.final
cdef class Selection:
    """Serves one block, on one thread. Whitespace is always dropped.

    With the rule for `entities` it finds those instead of words: all, or those with the `labels`.
    With `index_terms` a passage becomes its folded copy, so there are no offsets or tags to write.
    """

    def __cinit__(
        self, Decoder decoder not None, *, tags=False, universal=False, search=False,
        index_terms=False, confidence=False, already_cut=False, drops_punctuation=False,
        stop_words=None, Rule entities=None, frozenset labels=None,
    ):
        if index_terms:
            if tags or universal or confidence or already_cut:
                raise ValueError("index terms have no tags or confidence")
            self.indexer = Indexer(decoder, stop_words or frozenset())
        elif stop_words:
            self.stop_words = stop_list(stop_words)
        if entities is not None:
            self.finder, self.labels = Finder(decoder, entities), labels
        if confidence:
            if already_cut:
                raise ValueError("words that are already cut have no confidence")
            self.scale = scale_for(decoder.model.points_per_nat)
        self.decoder, self.search = decoder, search
        self.tags, self.universal = tags or universal or already_cut, universal
        self.already_cut, self.drops_punctuation = already_cut, drops_punctuation

    def __dealloc__(self):
        free(self.passages)
        free(self.words)
        free(self.confidences)
        free(self.joined)

    cdef int add_passage(self, Text text) except -1 nogil:
        if self.passage_count == self.passage_capacity:
            resize(&self.passages, (2 * self.passage_count + 16) * sizeof(Passage))
            self.passage_capacity = 2 * self.passage_count + 16
        self.passages[self.passage_count] = Passage(text, 0, 0)
        self.passage_count += 1
        return 0

    cdef int reserve(self, Py_ssize_t more) except -1 nogil:
        if self.count + more > self.capacity:
            resize(&self.words, 2 * (self.count + more) * sizeof(Word))
            self.capacity = 2 * (self.count + more)
        return 0

    cdef inline bint drops(self, Text word) noexcept nogil:
        return not has_content(classes_in(word)) if self.drops_punctuation else is_blank(word)

    cdef int find_words(self) except -1:
        cdef Spans scratch = Spans()
        cdef Py_ssize_t i
        cdef Job job = self.decoder.start(self.tags, self.finder is not None)
        try:
            with nogil:
                if self.finder is not None:
                    for i in range(self.passage_count):
                        self.finder.add(job, self.passages[i].text)
                elif self.indexer is not None:
                    self.index_passages(job)
                else:
                    self.cut_passages(job, scratch)
                if self.stop_words is not None:
                    self.drop_stop_words()
        finally:
            self.decoder.finish(job)
        if self.finder is not None:
            return self.take_entities()
        self.tag_names = self.decoder.tag_names[:]
        return self.make_tags_universal() if self.universal else 0

    cdef int cut_passages(self, Job job, Spans scratch) except -1 nogil:
        cdef Py_ssize_t i, room = 0
        cdef Text text
        for i in range(self.passage_count):
            text, job.count = self.passages[i].text, 0
            self.passages[i].first = self.count
            if self.already_cut:
                self.take_given_words(job, text)
            else:
                job.cut(text)
                if self.tags:
                    job.tag(text, 0)
                if self.scale is not None:  # now, as looking for sub-words uses the lattice
                    if text.length >= room:
                        room = text.length + 1
                        resize(&self.confidences, room * sizeof(double))
                    weigh(job, text, self.scale, self.confidences, NULL)
                self.take_words(job, text, scratch)
            self.passages[i].last = self.count
        return 0

    cdef int index_passages(self, Job job) except -1 nogil:
        cdef Py_ssize_t i, j, offset
        cdef Span term
        for i in range(self.passage_count):
            offset, self.indexer.terms.count = self.indexer.text.length, 0
            self.indexer.add(job, self.passages[i].text)
            self.reserve(self.indexer.terms.count)
            self.passages[i].first = self.count
            for j in range(self.indexer.terms.count):
                term = self.indexer.terms.items[j]
                self.words[self.count] = Word(
                    term.start - offset, term.end - offset, UNKNOWN, UNKNOWN, False, False
                )
                self.count += 1
            self.passages[i].last = self.count
            self.passages[i].text.length = self.indexer.text.length - offset
        offset = 0
        for i in range(self.passage_count):  # only now, as the copy moves while it grows
            self.passages[i].text = slice_of(
                self.indexer.text, offset, offset + self.passages[i].text.length
            )
            offset += self.passages[i].text.length
        return 0

    cdef int take_words(self, Job job, Text text, Spans scratch) except -1 nogil:
        """Append the job's words, each after its sub-words."""
        cdef Py_ssize_t i, j, start, end = 0
        cdef bint is_dropped
        cdef Text view
        self.reserve(job.count)
        for i in range(job.count):
            start, end = end, job.ends[i]
            view = slice_of(text, start, end)
            is_dropped = self.drops(view)
            if self.search and view.length > 2 - job.coarse and not is_dropped:
                scratch.count = 0
                add_sub_words(job, True, view, start, scratch)
                self.reserve(scratch.count + job.count - i)
                for j in range(scratch.count):
                    view = slice_of(text, scratch.items[j].start, scratch.items[j].end)
                    self.words[self.count] = Word(
                        scratch.items[j].start, scratch.items[j].end, UNKNOWN, UNKNOWN, True,
                        self.drops(view),
                    )
                    self.count += 1
            self.words[self.count] = Word(
                start, end, job.tags[i] if self.tags else UNKNOWN,
                <float>self.confidences[i] if self.confidences else UNKNOWN, False, is_dropped,
            )
            self.count += 1
        return 0

    cdef int take_given_words(self, Job job, Text text) except -1 nogil:
        """Tag the words that whitespace already parts, as `tag_words` does."""
        cdef Py_ssize_t i, at, start = 0, length = 0
        cdef Text word
        resize(&self.joined, text.length * text.width)
        self.reserve(text.length // 2 + 1)
        job.reserve(text.length // 2 + 1)
        for at in range(text.length + 1):
            if at < text.length and not is_space_at(text, at):
                continue
            if at > start:
                word = slice_of(text, start, at)
                memcpy(self.joined + length * text.width, word.data, word.length * text.width)
                self.words[self.count + job.count] = Word(
                    start, at, UNKNOWN, UNKNOWN, False, self.drops(word)
                )
                length += word.length
                job.ends[job.count] = length
                job.count += 1
            start = at + 1
        job.tag_given(Text(self.joined, text.width, length))
        for i in range(job.count):
            self.words[self.count + i].tag = job.tags[i]
        self.count += job.count
        return 0

    cdef int take_entities(self) except -1:
        cdef Py_ssize_t i
        cdef Mention mention
        self.tag_names = list(self.finder.labels)
        cdef bytes is_dropped = bytes(
            [self.labels is not None and name not in self.labels for name in self.tag_names]
        )
        self.finder.settle()
        self.reserve(self.finder.count)
        self.count = self.finder.count
        for i in range(self.count):
            mention = self.finder.mentions[i]
            self.words[i] = Word(
                mention.start, mention.end, mention.label, UNKNOWN, False, is_dropped[mention.label]
            )
        for i in range(self.passage_count):
            self.passages[i].first = self.finder.reads[i].first
            self.passages[i].last = self.finder.reads[i].stop
        return 0

    cdef void drop_stop_words(self) noexcept nogil:
        """As in `terms`, a word that is dropped takes its sub-words with it."""
        cdef Py_ssize_t i, j
        cdef bint whole_is_dropped = False
        cdef Word* word
        cdef Text text
        for i in range(self.passage_count):
            for j in reversed(range(self.passages[i].first, self.passages[i].last)):
                word = &self.words[j]
                text = slice_of(self.passages[i].text, word.start, word.end)
                word.is_dropped = word.is_dropped or word.is_sub_word and whole_is_dropped or (
                    is_listed(self.stop_words, text)
                )
                if not word.is_sub_word:
                    whole_is_dropped = word.is_dropped

    cdef int make_tags_universal(self) except -1:
        """A universal tag follows from the tag and, for a sign, from its first character."""
        cdef uint64_t* kinds = NULL
        cdef Py_ssize_t i, count
        resize(&kinds, self.count * sizeof(uint64_t))
        try:
            with nogil:
                count = number_kinds(self, kinds)
            pairs = [(chr(<uint32_t>kinds[i]), self.tag_names[kinds[i] >> 32]) for i in range(count)]
        finally:
            free(kinds)
        self.tag_names = [tag for _, tag in self.decoder.model.to_universal(pairs)]
        return 0
