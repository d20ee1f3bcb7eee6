"""A model and a user's own words and patterns: what every job starts from."""

from hancut.kernels.base.characters cimport Text, character_at, is_line_break, text_of
from hancut.kernels.base.folding cimport fold_word
from hancut.kernels.base.strings cimport substrings, tagged_substrings
from hancut.kernels.cut.userwords cimport (
    FORCED, LONGEST_USER_WORD, PREFERRED, REMOVED, ROLE_BITS, ROLE_MASK, SPLIT, tag_in,
)
from hancut.kernels.decode.labeller cimport Labeller

from hancut.errors import HancutError

cdef enum:
    LARGEST_SPARE = 1 << 16  # items; a job that has grown past this gives its memory back
    LONGEST_SPLIT = 30       # the bits of a user word's detail


cdef class Decoder:
    """The compiled half of Segmenter."""

    def __init__(self, model, bint coarse=False):
        if coarse and not model.has_coarse_words:
            raise HancutError(
                "this model has no coarse words: use the default model, or one trained from it"
            )
        self.model, self.coarse, self.tag_names = model, coarse, list(model.tags)
        self.tag_numbers = {name: number for number, name in enumerate(self.tag_names)}
        self.words, self.spellings, self.pattern_values = UserWords(), {}, None
        self.conventions = self.spare = None

    cdef Job start(self, bint tags=False, bint names=False):
        cdef Job job = self.spare
        self.spare = None
        if job is None:
            if self.words is None:
                raise TypeError("Segmenter.__init__ has not been called")
            job = Job()
            job.scorer, job.joint, job.coarse = self.model.scorer, self.model.joint, self.coarse
            job.bonus = self.model.user_word_bonus
        # Opening a part of the model lets other threads in, so the words are taken after that.
        while (tags or names or job.coarse) and self.equip(job, tags, names or job.coarse):
            pass
        job.user_words, job.patterns, job.count = self.words, self.pattern_values, 0
        job.matches.count, job.joins = 0, job.coarse
        job.user_words.readers += 1
        return job

    cdef int equip(self, Job job, bint tags, bint names) except -1:
        """Give the job one more thing that it needs to label words. Return 0 if it lacks none."""
        cdef Labeller labeller = job.labeller
        if labeller is None:
            job.labeller = Labeller()
            job.labeller.alphabet = job.scorer.alphabet
        elif self.conventions is None or self.conventions.tag_count != len(self.tag_names):
            self.conventions = Conventions(self.model, self.tag_names[:])
        elif tags and job.joint is None and labeller.tagger is None:
            labeller.tagger = self.model.tagger
        elif (names or self.conventions.tags_follow_names) and labeller.namer is None:
            labeller.use_namer(self.model.namer)
        else:
            labeller.conventions = self.conventions
            return 0
        return 1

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
            job.tag_given(text_of(text))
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
        spelling = word if type(word) is str else str.__str__(word)
        key = fold_word(spelling)
        if key is not spelling:
            self.spellings[key] = spelling
        elif self.spellings:
            self.spellings.pop(key, None)
        return self.words.put(text_of(key), value)

    cdef unsigned int value_of(self, object tag, bint force) except 0:
        cdef unsigned int detail = 0
        if tag is not None:
            if not isinstance(tag, str):
                raise TypeError(f"tag must be a str, not {tag!r}; a user word needs no frequency")
            if tag not in self.tag_numbers:
                self.tag_numbers[tag] = len(self.tag_names)
                self.tag_names.append(str.__str__(tag))
            detail = self.tag_numbers[tag] + 1
        return detail << ROLE_BITS | (FORCED if force else PREFERRED)

    def add_word(self, word, tag=None, *, bint force=False):
        """Prefer `word` wherever it does not break a clearly better word; with `force`, always."""
        refuse_line_breaks(word)
        self.put(word, self.value_of(tag, force))

    def add_pattern(self, pattern, tag=None):
        """Keep each match of a regular expression whole. It is matched against a line at a time."""
        import re

        try:
            compiled = re.compile(pattern)
        except re.error as error:
            raise HancutError(f"the pattern {pattern!r} is no regular expression: {error}") from None
        if not isinstance(compiled.pattern, str):
            raise TypeError("a pattern must be a str, not bytes")
        values = dict(self.pattern_values or ()) | {compiled: self.value_of(tag, True)}
        self.pattern_values = tuple(values.items())

    def patterns(self):
        """Return {compiled pattern: tag or None}, in the order they were added."""
        return {pattern: tag_name(self, value) for pattern, value in self.pattern_values or ()}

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
            word: tag_name(self, value) for word, value in entries(self) if value & ROLE_MASK != SPLIT
        }

    def __reduce__(self):
        return type(self), (self.model,), self.__getstate__()

    def __getstate__(self):
        words = entries(self)
        return self.tag_names[:], words, {"coarse": self.coarse, "patterns": self.patterns()}

    def __setstate__(self, state):
        names, words = state[:2]
        options = state[2] if len(state) > 2 else {}  # Pickles of 0.1.0 have none.
        Decoder.__init__(self, self.model, options.get("coarse", False))
        for word, value in words:
            if value & ROLE_MASK == SPLIT:
                self.put(word, value)
            else:
                tag = names[tag_in(value)] if tag_in(value) >= 0 else None
                self.put(word, self.value_of(tag, value & ROLE_MASK == FORCED))
        for pattern, tag in options.get("patterns", {}).items():
            self.add_pattern(pattern, tag)


cdef int refuse_line_breaks(object word) except -1:
    cdef Text view = text_of(word)
    cdef Py_ssize_t i
    for i in range(view.length):
        if is_line_break(character_at(view, i)):
            raise HancutError(
                f"the user word {word!r:.40} holds a line break, which no word spans: strip it first"
            )
    return 0


cdef object tag_name(Decoder decoder, unsigned int value):
    return decoder.tag_names[tag_in(value)] if tag_in(value) >= 0 else None


cdef list entries(Decoder decoder):
    """Each user word as it was last given, and its value."""
    cdef Job job = decoder.start()
    try:
        listed = job.user_words.table.items()
    finally:
        decoder.finish(job)
    return [(decoder.spellings.get(key, key), value) for key, value in listed if value != REMOVED]
