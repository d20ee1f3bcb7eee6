"""Cuts and tags a text: rules, scores and user words fill a lattice, and Viterbi reads it."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t
from libc.stdlib cimport free
from libc.string cimport memset

from hancut.kernels.base.characters cimport slice_of, text_of
from hancut.kernels.cut.constraints cimport mark_gaps
from hancut.kernels.base.lattice cimport CUT, GLUED, START, ends_word
from hancut.kernels.base.memory cimport resize
from hancut.kernels.base.strings cimport substrings, tagged_substrings
from hancut.kernels.cut.userwords cimport (
    FORCED, PREFERRED, REMOVED, ROLE_BITS, ROLE_MASK, SPLIT, tag_in,
)

from hancut.errors import HancutError

cdef enum:
    WINDOW = 4096
    LOOKAHEAD = 160  # longer than a mailbox, and far longer than a score's influence
    WINDOWS_BETWEEN_SIGNAL_CHECKS = 256
    LARGEST_SPARE = 1 << 16  # items; a job that has grown past this gives its memory back
    LONGEST_USER_WORD = 1000
    LONGEST_SPLIT = 30  # the bits of a user word's detail


@cython.final
cdef class Job:
    def __cinit__(self):
        self.lattice = Lattice()

    def __dealloc__(self):
        free(self.ends)
        free(self.tags)

    cdef int reserve(self, Py_ssize_t more) except -1 nogil:
        if self.count + more > self.capacity:
            resize(&self.ends, 2 * (self.count + more) * sizeof(Py_ssize_t))
            resize(&self.tags, 2 * (self.count + more) * sizeof(int32_t))
            self.capacity = 2 * (self.count + more)
        return 0

    cdef int fill(self, Text text, Py_ssize_t start, Py_ssize_t end) except -1 nogil:
        """Put the scores and constraints of text[start:end] on the lattice."""
        self.scorer.alphabet.load(self.lattice, text, start, end)
        mark_gaps(self.lattice)
        if self.user_words.longest:
            self.user_words.find_starts(self.lattice)
        self.scorer.score(self.lattice)
        if self.user_words.longest:
            self.user_words.impose(self.lattice, self.scorer, self.bonus)
        return 0

    cdef int decode(self, int previous) except -1 nogil:
        """Find the best path after the state `previous`, which is -1 at the start of a text.

        A joint model leaves its joint states in `lattice.pair_nodes`.
        """
        while True:
            if self.joint is None:
                self.lattice.viterbi(&self.scorer.transitions, START if previous < 0 else previous)
            else:
                self.joint.viterbi(self.lattice, previous, self.lattice.pair_nodes)
            if not (
                self.user_words.has_splits
                and self.user_words.forbid_splits(self.lattice, &self.scorer.transitions)
            ):
                return 0

    cdef int cut(self, Text text) except -1 nogil:
        """Append the text's words to `ends`.

        A long text is decoded in windows that stay in the cache. Each keeps the words that end
        well before its edge, and the next starts after them.
        """
        cdef Py_ssize_t lookahead = LOOKAHEAD + self.user_words.longest, size = WINDOW
        cdef Py_ssize_t start = 0, end, kept, count, i, windows = 0
        cdef const uint8_t* states
        cdef Py_ssize_t* ends
        cdef int previous = -1
        while start < text.length:
            end = min(start + size + lookahead, text.length)
            self.fill(text, start, end)
            self.decode(previous)
            kept = end - start if end == text.length else size
            self.reserve(kept)
            states, ends, count = self.lattice.states, self.ends, self.count
            for i in range(kept):
                ends[count] = start + i + 1
                count += ends_word(states[i])
            kept = ends[count - 1] - start if count > self.count else 0
            if kept:
                previous = states[kept - 1]
                if self.joint is not None:
                    for i in range(self.count, count):
                        previous = self.lattice.pair_nodes[ends[i] - start - 1]
                        self.tags[i] = previous >> 2
            self.count, start = count, start + kept
            size = WINDOW if 2 * kept > size else 2 * size  # A very long word needs a wider one.
            # Long user words that overlap can make a window hundreds of times slower.
            windows += size // WINDOW * (1 + self.user_words.longest // 4)
            if windows >= WINDOWS_BETWEEN_SIGNAL_CHECKS:
                windows = 0
                with gil:
                    PyErr_CheckSignals()
        return 0

    cdef int tag(self, Text text, Py_ssize_t first) except -1 nogil:
        """Fill `tags` for the words from number `first` on, which are those of this text."""
        cdef Py_ssize_t i, start = 0
        cdef int tag
        if self.joint is None:
            self.tagger.tag(text, self.ends + first, self.count - first, self.tags + first)
        if self.user_words.has_tags:
            for i in range(first, self.count):
                tag = tag_in(self.user_words.get(slice_of(text, start, self.ends[i])))
                if tag >= 0:
                    self.tags[i] = tag
                start = self.ends[i]
        return 0

    cdef int analyse(self, Text text, bint tags) except -1:
        """Cut, and perhaps tag, as the job's only text. Other threads run during a long one."""
        self.count = 0
        if text.length < LONG_TEXT:
            self.cut(text)
            return self.tag(text, 0) if tags else 0
        with nogil:
            self.cut(text)
            if tags:
                self.tag(text, 0)
        return 0


cdef class Decoder:
    """The compiled half of Segmenter."""

    def __init__(self, model):
        self.model, self.scorer, self.joint = model, model.scorer, model.joint
        self.bonus = model.user_word_bonus
        self.tag_names = list(model.tags)
        self.tag_numbers = {name: number for number, name in enumerate(self.tag_names)}
        self.words, self.tagger, self.spare = UserWords(), None, None

    cdef Job start(self, bint tags=False):
        if self.scorer is None:
            raise TypeError("Segmenter.__init__ has not been called")
        if tags and self.joint is None and self.tagger is None:
            self.tagger = <WordTagger?>self.model.tagger
        cdef Job job = self.spare
        self.spare = None
        if job is None:
            job = Job()
            job.scorer, job.joint, job.bonus = self.scorer, self.joint, self.bonus
        job.tagger, job.user_words, job.count = self.tagger, self.words, 0
        job.user_words.readers += 1
        return job

    cdef void finish(self, Job job) noexcept:
        job.user_words.readers -= 1
        if max(job.capacity, job.lattice.capacity) <= LARGEST_SPARE:
            self.spare = job

    def cut(self, text):
        """Return the words of `text`. Joined together they are `text`, whitespace included."""
        cdef Text view = text_of(text)
        cdef Job job = self.start()
        try:
            job.analyse(view, False)
            return substrings(view, job.ends, job.count)
        finally:
            self.finish(job)

    def tag(self, text, *, bint universal=False):
        """Return the words of `cut` as (word, tag) pairs, optionally with universal tags."""
        cdef Text view = text_of(text)
        cdef Job job = self.start(True)
        try:
            job.analyse(view, True)
            pairs = tagged_substrings(view, job.ends, job.tags, job.count, self.tag_names)
        finally:
            self.finish(job)
        return self.model.to_universal(pairs) if universal else pairs

    def tag_words(self, words):
        """Return (word, tag) pairs for the words of a sentence that is already cut."""
        if isinstance(words, str) or not hasattr(words, "__iter__"):
            raise TypeError(f"tag_words takes a list of words, not {words!r:.30}; tag takes a text")
        cdef list given = list(words)
        cdef Py_ssize_t i, length, end = 0
        cdef Job job = self.start(True)
        try:
            job.reserve(len(given))
            for i in range(len(given)):
                length = text_of(given[i]).length
                if length == 0:
                    raise HancutError(f"word number {i + 1} is empty")
                end += length
                job.ends[i] = end
            job.count = len(given)
            text = "".join(given)
            if job.joint is not None and end:
                decode_given_words(job, text_of(text))
            job.tag(text_of(text), 0)
            return tagged_substrings(text_of(text), job.ends, job.tags, job.count, self.tag_names)
        finally:
            self.finish(job)

    cdef int put(self, object word, unsigned int value) except -1:
        cdef Text view = text_of(word)
        if not 0 < view.length <= LONGEST_USER_WORD:
            raise HancutError(
                f"a user word has 1 to {LONGEST_USER_WORD} characters, not {view.length}"
            )
        if self.words is None:
            raise TypeError("Segmenter.__init__ has not been called")
        if self.words.readers:
            self.words = self.words.copy()
        return self.words.put(view, value)

    def add_word(self, word, tag=None, *, bint force=False):
        """Prefer `word` wherever it does not break a clearly better word; with `force`, always."""
        cdef unsigned int detail = 0
        if tag is not None:
            if not isinstance(tag, str):
                raise TypeError(f"tag must be a str, not {tag!r}; a user word needs no frequency")
            if tag not in self.tag_numbers:
                self.tag_numbers[tag] = len(self.tag_names)
                self.tag_names.append(str.__str__(tag))
            detail = self.tag_numbers[tag] + 1
        self.put(word, detail << ROLE_BITS | (FORCED if force else PREFERRED))

    def split_word(self, *parts):
        """Never give the joined `parts` as one word: cut between them, or where it is weakest."""
        cdef unsigned int cuts = 0
        cdef Py_ssize_t at = 0
        for length in [text_of(part).length for part in parts][:len(parts) - 1]:
            at += length
            if not 0 < at <= LONGEST_SPLIT:
                raise HancutError(f"a split lies within a word's first {LONGEST_SPLIT} characters")
            cuts |= 1 << (at - 1)
        self.put("".join(parts), cuts << ROLE_BITS | SPLIT)

    def remove_word(self, word):
        """Undo `add_word` or `split_word`, leaving `word` to the model."""
        if self.words is not None and self.words.get(text_of(word)):
            self.put(word, REMOVED)

    def user_words(self):
        """Return {word: tag or None} for the words that were added."""
        return {
            word: self.tag_names[tag_in(value)] if tag_in(value) >= 0 else None
            for word, value in self.__getstate__()[1]
            if value & ROLE_MASK != SPLIT
        }

    def __reduce__(self):
        return type(self), (self.model,), self.__getstate__()

    def __getstate__(self):
        cdef Job job = self.start()
        try:
            entries = [entry for entry in job.user_words.table.items() if entry[1] != REMOVED]
            return self.tag_names[:], entries
        finally:
            self.finish(job)

    def __setstate__(self, state):
        names, entries = state
        for word, value in entries:
            if value & ROLE_MASK == SPLIT:
                self.put(word, value)
            else:
                tag = names[tag_in(value)] if tag_in(value) >= 0 else None
                self.add_word(word, tag, force=value & ROLE_MASK == FORCED)


cdef int decode_given_words(Job job, Text text) except -1:
    """Tag with a joint model by fixing every gap."""
    cdef Lattice lattice = job.lattice
    cdef Py_ssize_t i
    job.scorer.alphabet.load(lattice, text, 0, text.length)
    memset(lattice.gaps, GLUED, text.length)
    lattice.gaps[0] = CUT
    for i in range(job.count):
        lattice.gaps[job.ends[i]] = CUT
    job.joint.viterbi(lattice, -1, lattice.pair_nodes)
    for i in range(job.count):
        job.tags[i] = lattice.pair_nodes[job.ends[i] - 1] >> 2
    return 0
