"""Finds the words that a command will write, for a block of passages at a time."""

cimport cython
from libc.stdlib cimport free

from hancut.kernels.base.characters cimport character_at, slice_of, text_of
from hancut.kernels.base.memory cimport resize
from hancut.kernels.decode.posteriors cimport confidences_of
from hancut.kernels.base.strings cimport substring
from hancut.kernels.decode.subwords cimport Span, add_sub_words
from hancut.kernels.output.stopwords cimport is_listed, stop_list
from hancut.kernels.output.terms cimport classes_in, has_content

cdef extern from "Python.h":
    bint is_space "Py_UNICODE_ISSPACE"(Py_UCS4 character) nogil

cdef enum:
    LAST_SPACE = 0x3000


cdef inline bint is_blank(Text word) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(word.length):
        if character_at(word, i) > LAST_SPACE or not is_space(character_at(word, i)):
            return False
    return True


@cython.final
cdef class Selection:
    """Serves one block, on one thread. Whitespace is always dropped.

    `stop_words` are folded. `retag` maps a list of (word, tag) pairs to one with other tags.
    With `index_terms` a passage becomes its folded copy, so there are no offsets or tags to write.
    """

    def __cinit__(
        self, Decoder decoder not None, *, tags=False, search=False, index_terms=False,
        confidence=False, already_cut=False, drops_punctuation=False, stop_words=None, retag=None,
    ):
        if index_terms:
            if tags or confidence or already_cut:
                raise ValueError("index terms have no tags or confidence")
            self.indexer = Indexer(decoder, stop_words or frozenset())
        elif stop_words:
            self.stop_words = stop_list(stop_words)
        self.decoder, self.retag = decoder, retag
        self.tags, self.search, self.confidence = tags, search, confidence
        self.already_cut, self.drops_punctuation = already_cut, drops_punctuation

    def __dealloc__(self):
        free(self.passages)
        free(self.words)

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
        cdef Job job = self.decoder.start(self.tags)
        try:
            if self.already_cut:
                self.take_given_words()
            elif self.indexer is not None:
                with nogil:
                    self.index_passages(job)
            elif self.confidence:  # which needs the GIL for every passage
                self.cut_passages(job, scratch)
            else:
                with nogil:
                    self.cut_passages(job, scratch)
        finally:
            self.decoder.finish(job)
        self.tag_names = self.decoder.tag_names[:]
        if self.stop_words is not None:
            with nogil:
                self.drop_stop_words()
        return self.rename_tags() if self.tags and self.retag else 0

    cdef int cut_passages(self, Job job, Spans scratch) except -1 nogil:
        cdef Passage* passage
        cdef Py_ssize_t i
        for i in range(self.passage_count):
            passage = &self.passages[i]
            job.count = 0
            job.cut(passage.text)
            if self.tags:
                job.tag(passage.text, 0)
            passage.first = self.count
            self.take_words(job, passage.text, scratch)
            passage.last = self.count
            if self.confidence:
                with gil:
                    if self.search:  # Looking for sub-words has used the lattice.
                        job.analyse(passage.text, False)
                    scale = self.decoder.model.points_per_nat
                    self.take_confidences(passage, confidences_of(job, passage.text, scale))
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
            if self.search and view.length > 2 and not is_dropped:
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
                start, end, job.tags[i] if self.tags else UNKNOWN, UNKNOWN, False, is_dropped
            )
            self.count += 1
        return 0

    cdef int take_confidences(self, Passage* passage, list confidences) except -1:
        cdef Py_ssize_t i, taken = 0
        for i in range(passage.first, passage.last):
            if not self.words[i].is_sub_word:
                self.words[i].confidence = confidences[taken]
                taken += 1
        return 0

    cdef int take_given_words(self) except -1:
        """Tag the words that whitespace already parts."""
        cdef Passage* passage
        cdef Py_ssize_t i, start, end
        cdef str text, word
        for i in range(self.passage_count):
            passage = &self.passages[i]
            text = substring(passage.text, 0, passage.text.length)
            pairs, end = self.decoder.tag_words(text.split()), 0
            self.reserve(len(pairs))
            passage.first = self.count
            for word, tag in pairs:
                start = text.find(word, end)
                end = start + len(word)
                self.words[self.count] = Word(
                    start, end, self.decoder.tag_numbers[tag], UNKNOWN, False,
                    self.drops(text_of(word)),
                )
                self.count += 1
            passage.last = self.count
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

    cdef int rename_tags(self) except -1:
        cdef dict numbers = {}
        cdef list names = self.tag_names
        cdef Py_ssize_t i, j
        cdef Passage passage
        cdef Word* words = self.words
        for i in range(self.passage_count):
            passage = self.passages[i]
            pairs = iter(self.retag([
                (substring(passage.text, words[j].start, words[j].end), names[words[j].tag])
                for j in range(passage.first, passage.last)
                if not words[j].is_sub_word
            ]))
            for j in range(passage.first, passage.last):
                if not words[j].is_sub_word:
                    words[j].tag = numbers.setdefault(next(pairs)[1], len(numbers))
        self.tag_names = list(numbers)
        return 0
