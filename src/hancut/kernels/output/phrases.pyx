"""Finds the runs of content words in a text, and picks the best that do not repeat each other."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport exp
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from hancut.kernels.base.characters cimport (
    BASIC_PLANE, DIGIT, LETTER, Text, character_at, class_table, slice_of, text_of,
)
from hancut.kernels.base.folding cimport fold_table, folded
from hancut.kernels.base.hashing cimport scrambled
from hancut.kernels.base.memory cimport resize
from hancut.kernels.base.strings cimport SIGNAL_MASK, substring
from hancut.kernels.cut.userwords cimport ROLE_MASK, SPLIT, is_word
from hancut.kernels.decode.decoder cimport LONG_TEXT, Decoder, Job
from hancut.kernels.decode.labeller cimport NO_ENTITY, Label
from hancut.kernels.output.figures cimport (
    is_address, is_figure, is_measure_word, is_only_measure_word, takes_measure_word,
)
from hancut.kernels.output.phrase_features cimport (
    JOINS, LONGEST_RUN, PUNCTUATION, SUFFIX, TIME, UNTAGGED, VERB, Occurrence, Phrase, Sum, Unit,
    describe,
)
from hancut.kernels.output.ranker cimport (
    UNSEEN, KeyTable, Ranker, longer_key, look_ahead, value_for,
)
from hancut.kernels.output.stopwords cimport StopList, is_listed, stop_list
from hancut.kernels.output.terms cimport classes_in, has_content

from hancut.errors import HancutError

cdef enum:
    LONGEST_UNIT = 64    # characters
    LONGEST_PHRASE = 24  # of several units
    LONGEST_TEXT = 250_000_000  # so that occurrences are counted in 32 bits
    KIND_MASK = 31       # of a tag's entry
    WANTED = 128
    JOIN_STEP = 16       # points of the score that joins coarse words
    SURE_JOIN = 80       # Below it, the ranker of phrases may still take the parts.
    DOUBTED = 64
    OFTEN = 8
    LONGEST_LISTED = 4
    ORDINAL_SIGN = 0x7B2C  # 第
    FULL_STOP = 0x3002
    SHORTEST_HEADING = 8
    LONGEST_HEADING = 50
    RARE_TIME = 580      # 春节 is as rare as this, and 昨天 is not

cdef struct Scored:
    float score
    int32_t phrase

cdef const uint8_t* CLASSES = class_table()
cdef uint64_t[LONGEST_UNIT + 1] POWERS
POWERS[0] = 1
cdef int exponent
for exponent in range(LONGEST_UNIT):
    POWERS[exponent + 1] = longer_key(POWERS[exponent], 0) - 1


cdef inline bint outranks(Scored one, Scored other) noexcept nogil:
    return (one.score > other.score) | (one.score == other.score) & (one.phrase < other.phrase)


cdef inline void sift(Scored* heap, Py_ssize_t size, Py_ssize_t at) noexcept nogil:
    cdef Scored item = heap[at]
    cdef Py_ssize_t child
    while (child := 2 * at + 1) < size:
        child += child + 1 < size and outranks(heap[child + 1], heap[child])
        if outranks(item, heap[child]):
            break
        heap[at], at = heap[child], child
    heap[at] = item


@cython.final
cdef class Phrases:
    """The distinct candidates of one text. Spellings that fold together are one.

    `kinds` has the kind of each of the segmenter's tags, plus WANTED if a phrase may have it and
    DOUBTED if only a recurring one may; or it is None not to tag. With `names`, the model's entities
    and coarse words are used. Without `runs`, only the segmenter's own words are candidates.
    """

    cdef object source
    cdef Text text
    cdef Ranker ranker
    cdef KeyTable rarities
    cdef StopList stop_words
    cdef const uint8_t* kinds
    cdef Py_ssize_t kind_count
    cdef bint names, joins, runs
    cdef int least_join
    cdef uint64_t* prefixes  # the key of the text up to each place
    cdef Unit* units         # with an unusable one at either end
    cdef Occurrence* occurrences
    cdef Phrase* phrases
    cdef int32_t* slots      # a hash table of `phrases`, counted from 1
    cdef Scored* heap
    cdef Py_ssize_t unit_count, occurrence_count, count, mask

    def __cinit__(
        self, Decoder segmenter not None, text, Ranker ranker not None, KeyTable rarities not None,
        frozenset stop_words not None, bytes kinds, bint names, bint runs,
    ):
        self.source, self.text, self.ranker, self.rarities = text, text_of(text), ranker, rarities
        self.stop_words = stop_list(stop_words)
        if kinds is not None:  # read only during this call
            self.kinds, self.kind_count = kinds, len(kinds)
        self.names, self.joins, self.runs = names, names and (runs or segmenter.coarse), runs
        self.least_join = SURE_JOIN if runs else 0
        if self.text.length > LONGEST_TEXT:
            raise HancutError(f"a text for keywords has at most {LONGEST_TEXT:,} characters")
        cdef Job job = segmenter.start(kinds is not None, names)
        # Fine words have the better tags, and their labels say which join.
        job.coarse, job.joins = False, names
        try:
            if self.text.length < LONG_TEXT:
                self.find(job)
            else:
                with nogil:
                    self.find(job)
        finally:
            job.coarse = segmenter.coarse
            segmenter.finish(job)

    def __dealloc__(self):
        free(self.prefixes)
        free(self.units)
        free(self.occurrences)
        free(self.phrases)
        free(self.slots)
        free(self.heap)

    cdef inline uint64_t key_of(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
        return self.prefixes[end] - self.prefixes[start] * POWERS[min(end - start, LONGEST_UNIT)]

    cdef int find(self, Job job) except -1 nogil:
        cdef const uint16_t* folds = fold_table()
        cdef uint64_t key = 0
        cdef Py_ssize_t i
        job.cut(self.text)
        if self.kinds != NULL:
            job.tag(self.text, 0)
        if self.names and (self.kinds == NULL or not job.labeller.conventions.tags_follow_names):
            job.labeller.start(job, self.text, 0)
            job.labeller.name(self.text, job.joins)
        if self.joins and job.labeller.has_claims:
            job.labeller.join(job, self.text)  # which undoes the joins that the user has split
        resize(&self.prefixes, (self.text.length + 1) * sizeof(uint64_t))
        self.prefixes[0] = 0
        for i in range(self.text.length):
            self.prefixes[i + 1] = key = longer_key(key, folded(folds, character_at(self.text, i)))
        self.find_units(job)
        self.mark_headings()
        return self.find_runs(job)

    cdef int find_units(self, Job job) except -1 nogil:
        cdef const Label* labels = job.labeller.fine.labels if self.names else NULL
        cdef Py_ssize_t i, stop, first = 0
        resize(&self.units, (job.count + 2) * sizeof(Unit))
        memset(self.units, 0, (job.count + 2) * sizeof(Unit))
        for i in range(job.count):
            look_ahead(self.rarities, self.key_of(job.ends[i - 1] if i else 0, job.ends[i]))
        while first < job.count:
            stop = first + 1
            while self.joins and stop < job.count and labels[stop].join > self.least_join:
                stop += 1
            self.unit_count += 1
            self.read_unit(&self.units[self.unit_count], job, labels, first, stop)
            first = stop
        self.units[0].last_kind = self.units[self.unit_count + 1].first_kind = PUNCTUATION
        return 0

    cdef void mark_headings(self) noexcept nogil:
        """A heading, wherever it stands, is a short sentence of content words without a comma."""
        cdef Py_ssize_t i, j, length, first = 1, content = 0
        cdef bint has_comma = False
        cdef uint32_t sign
        cdef const uint16_t* folds = fold_table()
        cdef Unit* units = self.units
        for i in range(1, self.unit_count + 2):
            if units[i].is_usable:
                content += units[i].end - units[i].start
                continue
            sign = folded(folds, character_at(self.text, units[i].end - 1)) if units[i].end else c'.'
            has_comma |= sign in (c',', c';')
            if sign in (c'.', c'!', c'?', c'\n', c'\r', FULL_STOP):
                length = units[i - 1].end - units[first].start
                if not has_comma and SHORTEST_HEADING <= length <= min(LONGEST_HEADING, content * 3 // 2):
                    for j in range(first, i):
                        units[j].is_in_heading = True
                first, content, has_comma = i + 1, 0, False

    cdef inline uint8_t entry_of(self, Job job, Py_ssize_t word) noexcept nogil:
        # Another thread may have added a tag since `kinds` was made.
        if self.kinds == NULL or job.tags[word] >= self.kind_count:
            return UNTAGGED | WANTED
        return self.kinds[job.tags[word]]

    cdef inline void read_unit(
        self, Unit* unit, Job job, const Label* labels, Py_ssize_t first, Py_ssize_t stop
    ) noexcept nogil:
        """Describe the fine words from `first` up to `stop`."""
        cdef Py_ssize_t i, start = job.ends[first - 1] if first else 0, end = job.ends[stop - 1]
        cdef Py_ssize_t last_start = job.ends[stop - 2] if stop > first + 1 else start
        cdef Text word = slice_of(self.text, start, end)
        cdef uint8_t opening = self.entry_of(job, first), closing = self.entry_of(job, stop - 1)
        unit.start, unit.end, unit.key = start, end, self.key_of(start, end)
        unit.first_kind, unit.last_kind = opening & KIND_MASK, closing & KIND_MASK
        unit.first_cue = unit.last_cue = self.cue_of(start, job.ends[first])
        if stop > first + 1:
            unit.last_cue = self.cue_of(last_start, end)
        if labels:
            unit.join = max(1, JOINS - 1 + min(labels[first].join - SURE_JOIN, 0) // JOIN_STEP)
            unit.is_name = labels[first].entity != NO_ENTITY
        unit.is_usable = closing & WANTED and self.is_term(job, unit, word)
        if not unit.is_usable:
            unit.is_link = self.is_link(start, end)
            return
        unit.words, unit.is_loose = stop - first, closing & DOUBTED != 0
        if unit.is_loose and is_word(job.user_words.get(word)):
            unit.is_loose = False
        unit.first_length, unit.last_length = min(job.ends[first] - start, 4), min(end - last_start, 4)
        unit.ending_cue = self.cue_of(end - 1, end)
        for i in range(first, stop):
            unit.rarity = max(unit.rarity, self.rarity_of(start, job.ends[i]))
            start = job.ends[i]

    cdef inline uint16_t cue_of(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
        if end - start > 1:
            return value_for(self.ranker.cues, self.key_of(start, end))
        return self.ranker.character_cues[min(character_at(self.text, start), <uint32_t>BASIC_PLANE - 1)]

    cdef inline uint16_t rarity_of(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
        """IDF tables leave out single characters, which are not therefore rare."""
        if end - start == 1:
            return UNSEEN // 2
        return value_for(self.rarities, self.key_of(start, end)) or UNSEEN

    cdef inline bint is_link(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
        """What joins Latin words, as in New York and TCP/IP."""
        return (
            character_at(self.text, start) in (c' ', c'-', c'/') and 0 < start == end - 1 < self.text.length - 1
            and CLASSES[character_at(self.text, start - 1)] == CLASSES[character_at(self.text, end)] == LETTER
        )

    cdef inline bint is_term(self, Job job, const Unit* unit, Text word) noexcept nogil:
        cdef const Unit* before = unit - 1
        cdef unsigned int classes = classes_in(word)
        if word.length > LONGEST_UNIT or not has_content(classes) or is_listed(self.stop_words, word):
            return False
        if classes & 1 << LETTER and is_address(word):
            return False
        if is_figure(word):
            # 三七 may be a user's herb or part of a company's name, but 1998年 and 第三 are numerals.
            return (unit.is_name or is_word(job.user_words.get(word))) and not (
                classes & 1 << DIGIT or character_at(word, 0) == ORDINAL_SIGN
            )
        if self.kinds != NULL:
            return True
        return not is_only_measure_word(word) and not (
            before.end and is_measure_word(word)
            and takes_measure_word(slice_of(self.text, before.start, before.end))
        )

    cdef int find_runs(self, Job job) except -1 nogil:
        cdef Py_ssize_t first, last, taken, most = 0, run = 0, size = 64
        cdef Unit* units = self.units
        for last in range(1, self.unit_count + 1):
            run = run + 1 if units[last].is_usable else run * units[last].is_link
            most += min(run, LONGEST_RUN)
        while size < 2 * most:
            size *= 2
        resize(&self.occurrences, most * sizeof(Occurrence))
        resize(&self.phrases, most * sizeof(Phrase))
        resize(&self.slots, size * sizeof(int32_t))
        memset(self.slots, 0, size * sizeof(int32_t))
        self.mask = size - 1
        for first in range(1, self.unit_count + 1):
            if not units[first].is_usable:
                continue
            units[first].single, last = self.add(first, first), first
            for taken in range(1, LONGEST_RUN if self.runs and units[first].first_kind != SUFFIX else 0):
                last += 1 + units[last + 1].is_link
                if not units[last].is_usable or units[last].end - units[first].start > LONGEST_PHRASE:
                    break
                if units[last].key == units[first].key:  # 好吃好吃 is emphasis, not a phrase.
                    break
                if not (job.user_words.longest and self.is_split(job, units[first].start, units[last].end)):
                    self.add(first, last)
        self.mark_parts()
        return 0

    cdef bint is_split(self, Job job, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
        return job.user_words.get(slice_of(self.text, start, end)) & ROLE_MASK == SPLIT

    cdef inline Py_ssize_t place_of(self, uint64_t key) noexcept nogil:
        cdef Py_ssize_t at = scrambled(key) >> 32 & self.mask
        while self.slots[at] and self.phrases[self.slots[at] - 1].key != key:
            at = (at + 1) & self.mask
        return at

    cdef void mark_parts(self) noexcept nogil:
        """Tell the phrases that are one unit short of a recurring one how often it occurs."""
        cdef Py_ssize_t i
        cdef const Unit* first
        cdef const Unit* last
        for i in range(self.count):
            first = &self.units[self.occurrences[self.phrases[i].earliest].first]
            last = &self.units[self.occurrences[self.phrases[i].earliest].last]
            if self.phrases[i].count > 1 and first != last:
                self.widen(first.start, (last - 1 - (last - 1).is_link).end, self.phrases[i].count)
                self.widen((first + 1 + (first + 1).is_link).start, last.end, self.phrases[i].count)

    cdef inline void widen(self, Py_ssize_t start, Py_ssize_t end, int32_t count) noexcept nogil:
        cdef int32_t part = self.slots[self.place_of(self.key_of(start, end))] - 1
        if part >= 0:
            self.phrases[part].widened = max(self.phrases[part].widened, count)

    cdef inline int32_t add(self, Py_ssize_t first, Py_ssize_t last) noexcept nogil:
        """Count one occurrence, and return its phrase."""
        cdef uint64_t key = self.key_of(self.units[first].start, self.units[last].end)
        cdef Py_ssize_t at = self.place_of(key)
        if not self.slots[at]:
            if self.may_be_listed(first, last):
                look_ahead(self.rarities, key)
            self.phrases[self.count] = Phrase(key, 0, 0, self.occurrence_count, -1)
            self.count += 1
            self.slots[at] = self.count
        cdef Phrase* phrase = &self.phrases[self.slots[at] - 1]
        self.occurrences[self.occurrence_count] = Occurrence(first, last, phrase.latest)
        phrase.count, phrase.latest = phrase.count + 1, self.occurrence_count
        self.occurrence_count += 1
        return self.slots[at] - 1

    cdef inline (Py_ssize_t, Py_ssize_t) span_of(self, const Phrase* phrase) noexcept nogil:
        cdef Occurrence earliest = self.occurrences[phrase.earliest]
        return self.units[earliest.first].start, self.units[earliest.last].end

    cdef inline bint is_candidate(self, const Phrase* phrase) noexcept nogil:
        cdef Occurrence earliest = self.occurrences[phrase.earliest]
        cdef int i, loose = 0
        if phrase.count >= OFTEN and 4 * <Py_ssize_t>phrase.widened >= 3 * <Py_ssize_t>phrase.count:
            return False  # It is hardly seen but as part of a longer one.
        if self.units[earliest.last].end - self.units[earliest.first].start == 1:
            return False
        if phrase.count == 1 and self.is_clause(earliest):
            return False
        if phrase.count <= max(phrase.widened, 1) and self.runs and self.is_linked_on(earliest):
            return False
        for i in range(earliest.first, earliest.last + 1):
            if self.units[i].is_loose:
                loose += 1 + (i > earliest.first and self.units[i].end - self.units[i].start == 1)
        if not loose:
            return True
        if earliest.first == earliest.last:
            return self.units[earliest.last].last_kind == TIME and self.units[earliest.last].rarity >= RARE_TIME
        return phrase.count > 1 and loose == 1

    cdef inline bint is_clause(self, Occurrence here) noexcept nogil:
        """Whether a run that does not recur reads as a clause: 专家认为, 推荐招牌牛肉."""
        cdef Py_ssize_t i, verbs = 0
        for i in range(here.first, here.last):
            verbs += self.units[i].last_kind == VERB
        return here.last > here.first and (
            self.units[here.last].last_kind == VERB or verbs and here.last - here.first > 1
        )

    cdef inline bint is_linked_on(self, Occurrence here) noexcept nogil:
        """Whether this is only part of a short run of Latin words, as York is of New York."""
        cdef const Unit* units = self.units
        if not units[here.first - 1].is_link | units[here.last + 1].is_link:
            return False
        cdef Py_ssize_t first = here.first, last = here.last, most = 2 * (LONGEST_RUN - 1)
        while last - first <= most and units[first - 1].is_link and units[first - 2].is_usable:
            first -= 2
        while last - first <= most and units[last + 1].is_link and units[last + 2].is_usable:
            last += 2
        return (
            here.last - here.first < last - first <= most
            and units[last].end - units[first].start <= LONGEST_PHRASE
        )

    cdef inline bint may_be_listed(self, Py_ssize_t first, Py_ssize_t last) noexcept nogil:
        """Whether to look for several words together in the IDF table."""
        if first == last:
            return self.units[first].words > 1
        return self.units[last].end - self.units[first].start <= LONGEST_LISTED

    cdef inline float add_up(self, Sum start, const Phrase* phrase) noexcept nogil:
        cdef Occurrence earliest = self.occurrences[phrase.earliest]
        cdef bint may_be_listed = self.may_be_listed(earliest.first, earliest.last)
        return describe(
            start, phrase, self.phrases, self.occurrences, self.units,
            value_for(self.rarities, phrase.key) if may_be_listed else 0, self.text.length + 50,
        )

    def features(self, float[::1] values not None):
        """For fitting: yield each candidate, once its features have been added to `values`."""
        cdef Py_ssize_t i, start, end
        if len(values) != len(self.ranker.weights):
            raise ValueError("there must be a value for each weight")
        for i in range(self.count):
            if self.is_candidate(&self.phrases[i]):
                self.add_up(Sum(NULL, &values[0], 0), &self.phrases[i])
                start, end = self.span_of(&self.phrases[i])
                yield substring(self.text, start, end)

    def best(self, Py_ssize_t top):
        """Return (phrase, weight) with the best first, and scaled so that it is 1."""
        cdef Py_ssize_t i, start, end, size = 0
        cdef list found = []
        cdef Choice choice = Choice()
        cdef Scored item
        cdef Sum zero = Sum(&self.ranker.weights[0], NULL, 0)
        cdef float highest = 0
        resize(&self.heap, self.count * sizeof(Scored))
        for i in range(self.count):
            if self.is_candidate(&self.phrases[i]):
                self.heap[size] = Scored(self.add_up(zero, &self.phrases[i]), i)
                size += 1
        for i in reversed(range(size // 2)):
            sift(self.heap, size, i)
        for i in range(self.unit_count + 1):
            self.units[i].is_taken = False
        while size and len(found) < top:
            item, size = self.heap[0], size - 1
            self.heap[0] = self.heap[size]
            sift(self.heap, size, 0)
            start, end = self.span_of(&self.phrases[item.phrase])
            if self.take(&self.phrases[item.phrase], start, end, choice):
                highest = highest if found else item.score
                found.append((substring(self.text, start, end), exp(item.score - highest)))
            if size & SIGNAL_MASK == SIGNAL_MASK:
                PyErr_CheckSignals()
        return found

    cdef bint take(self, const Phrase* phrase, Py_ssize_t start, Py_ssize_t end, Choice choice) except -1:
        """Refuse what holds, lies in, or only ever overlaps a phrase that has been taken."""
        cdef Py_ssize_t i, j
        cdef int32_t at = phrase.latest
        if not self.runs:
            return True
        if is_listed(self.stop_words, slice_of(self.text, start, end)):
            return False
        if choice.mark_of(phrase.key) or not self.has_free_occurrence(phrase):
            return False
        for i in range(start, end - 1):
            for j in range(i + 2, end + 1):
                if choice.mark_of(self.key_of(i, j)) == TAKEN and not self.parts_letters(i, j):
                    return False
        for i in range(start, end - 1):
            for j in range(i + 2, end + 1):
                if not self.parts_letters(i, j):
                    choice.mark(self.key_of(i, j), TAKEN if j - i == end - start else FRAGMENT)
        while at >= 0:
            for i in range(self.occurrences[at].first, self.occurrences[at].last + 1):
                self.units[i].is_taken = True
            at = self.occurrences[at].previous
        return True

    cdef bint has_free_occurrence(self, const Phrase* phrase) noexcept:
        cdef int32_t at = phrase.latest
        while at >= 0:
            if not self.units[self.occurrences[at].first].is_taken | self.units[self.occurrences[at].last].is_taken:
                return True
            at = self.occurrences[at].previous
        return False

    cdef inline bint parts_letters(self, Py_ssize_t start, Py_ssize_t end) noexcept:
        """AI is no fragment of email."""
        return self.is_amid_letters(start) or self.is_amid_letters(end)

    cdef inline bint is_amid_letters(self, Py_ssize_t at) noexcept:
        return 0 < at < self.text.length and (
            CLASSES[character_at(self.text, at)] == LETTER == CLASSES[character_at(self.text, at - 1)]
        )


cdef enum:
    FRAGMENT = 1
    TAKEN = 2
    MARK_MASK = 3


@cython.final
cdef class Choice:
    """Marks the keys of the phrases taken so far, and of every stretch of them."""

    cdef uint64_t* slots  # a scrambled key, with its mark in the lowest bits
    cdef size_t size, used

    def __cinit__(self):
        self.grow(256)

    def __dealloc__(self):
        free(self.slots)

    cdef int grow(self, size_t size) except -1:
        cdef uint64_t* old = self.slots
        cdef uint64_t* slots = NULL
        cdef size_t i, old_size = self.size
        resize(&slots, size * sizeof(uint64_t))
        memset(slots, 0, size * sizeof(uint64_t))
        self.slots, self.size = slots, size
        for i in range(old_size):
            if old[i]:
                self.slot_of(old[i])[0] = old[i]
        free(old)
        return 0

    cdef inline uint64_t* slot_of(self, uint64_t digest) noexcept:
        cdef size_t at = digest >> 32 & self.size - 1
        while self.slots[at] and self.slots[at] ^ digest > MARK_MASK:
            at = (at + 1) & self.size - 1
        return &self.slots[at]

    cdef inline int mark_of(self, uint64_t key) noexcept:
        return self.slot_of(scrambled(key))[0] & MARK_MASK

    cdef inline int mark(self, uint64_t key, int mark) except -1:
        self.used += 1
        if 2 * self.used > self.size:
            self.grow(4 * self.size)
        self.slot_of(scrambled(key))[0] = (scrambled(key) | MARK_MASK) - MARK_MASK + mark
        return 0
