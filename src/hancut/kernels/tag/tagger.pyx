"""Tags words that are already cut, from left to right. tagger_features.pxd says by what."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int16_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memmove

from hancut.kernels.base.memory cimport resize
from hancut.kernels.tag.tagger_features cimport (
    BLANK, CACHE_LINE, CHINESE, FEW, FOREIGN, KNOWN_FEATURES, MANY, MOST_TAGS, NO_TAG, NUMBER, ONE,
    RARE, RARE_FEATURES, REACH, ROW_ROOM, SIGN, TAG_BITS, best_of_all, best_of_few, describe,
    feature_rows, mode_of, row_mask, score_all, score_few, set_edge, tag_of,
)

from hancut.errors import ModelError

cdef enum:
    BLOCK = 256  # words that go through each stage together, so that their cache misses overlap
    BLOCKS_BETWEEN_SIGNAL_CHECKS = 4096
    MOST_ROWS = 1 << 23
    MOST_WORDS = 1 << 22
    # Bounds the time that a hostile file can take. Chance never fills so long a run of slots.
    MOST_PROBES = 128


class Layout:
    """The constants that training needs."""

    tag_bits, no_tag, most_tags, reach = TAG_BITS, NO_TAG, MOST_TAGS, REACH
    row_room, most_rows, most_words = ROW_ROOM, MOST_ROWS, MOST_WORDS
    one, few, many, rare = ONE, FEW, MANY, RARE
    chinese, foreign, number, sign, blank = CHINESE, FOREIGN, NUMBER, SIGN, BLANK


cdef inline int check_entry(uint32_t entry, uint32_t tag_count) except -1:
    cdef uint32_t highest = max(tag_of(entry, 0), tag_of(entry, 1), tag_of(entry, 2))
    if mode_of(entry) != RARE and highest >= tag_count:  # A rare word's tags are only hashed.
        raise ModelError("its tagger gives a tag that its card lacks")
    return 0


cdef inline Slot* find(Slot* slots, uint32_t mask, uint32_t identity) noexcept nogil:
    """The word's slot, or the free one where it belongs, or else the last one tried."""
    cdef Slot* slot = slots + (identity >> 1 & mask)
    cdef Slot* last = slot + MOST_PROBES
    while slot.identity != identity and slot.identity != 0 and slot != last:
        slot += 1
    return slot


cdef inline void fetch(const int8_t* weights, const uint32_t* rows, int count) noexcept nogil:
    """Bring these rows into the cache."""
    cdef const volatile int8_t* wanted = weights
    cdef Py_ssize_t i
    cdef int8_t weight
    for i in range(count):
        weight = wanted[rows[i]]


cdef inline bint is_surprise(const Word* word) noexcept nogil:
    return <uint32_t>word.tag != tag_of(word.entry, 0)


@cython.final
cdef class WordTagger:
    def __cinit__(
        self,
        Alphabet alphabet not None,
        Py_ssize_t tag_count,
        const uint32_t[::1] identities not None,
        const uint32_t[::1] entries not None,
        const uint32_t[::1] fallbacks not None,
        bytes weights not None,
    ):
        """`entries` runs parallel to `identities`. Words that come first are found soonest."""
        cdef Py_ssize_t i, rows = len(weights) - ROW_ROOM, size = 1
        if not 0 < tag_count <= MOST_TAGS:
            raise ModelError(f"a tagger has 1 to {MOST_TAGS} tags, not {tag_count}")
        if not 0 < rows <= MOST_ROWS or rows & (rows - 1):
            raise ModelError("its tagger has the wrong number of weights")
        if not len(identities) == len(entries) <= MOST_WORDS or len(fallbacks) != SCRIPTS:
            raise ModelError("its tagger's tables have the wrong sizes")
        if mode_of(fallbacks[<int>BLANK]) != ONE:
            raise ModelError("its tagger has no tag for whitespace")
        self.alphabet, self.tag_count, self.row_mask = alphabet, tag_count, row_mask(len(weights))
        resize(&self.weight_memory, len(weights) + CACHE_LINE)
        self.weights = <int8_t*>((<size_t>self.weight_memory | CACHE_LINE - 1) + 1)
        memcpy(self.weights, <const char*>weights, len(weights))
        for i in range(SCRIPTS):
            check_entry(fallbacks[i], tag_count)
            self.fallbacks[i] = fallbacks[i]
        while size < 2 * len(identities):
            size *= 2
        self.slots, self.slot_mask = <Slot*>calloc(size + MOST_PROBES, sizeof(Slot)), size - 1
        if self.slots == NULL:
            raise MemoryError()
        for i in range(identities.shape[0]):
            check_entry(entries[i], tag_count)
            find(self.slots, self.slot_mask, identities[i])[0] = Slot(identities[i], entries[i])

    def __dealloc__(self):
        free(self.slots)
        free(self.weight_memory)

    cdef int tag(
        self, Text text, const Py_ssize_t* ends, Py_ssize_t count, int32_t* tags
    ) except -1 nogil:
        """Write the tag of each word. The first starts at 0, and none is empty."""
        cdef Word[REACH + BLOCK + REACH] window
        cdef Py_ssize_t[BLOCK + 1] places  # of the block's words, among all those of the text
        cdef Word* words = window + REACH
        cdef Py_ssize_t i, ready, held = 0, found = 0, place = 0, start = 0, blocks = 0
        cdef int32_t blank_tag = tag_of(self.fallbacks[<int>BLANK], 0)
        for i in range(REACH):
            set_edge(&window[i])
        while True:
            while found < BLOCK and place < count:
                describe(self.alphabet, text, start, ends[place], &words[found])
                places[found], tags[place], start = place, blank_tag, ends[place]
                found += words[found].script != BLANK
                place += 1
            self.look_up(words + held, found - held)
            for i in range(REACH):
                set_edge(&words[found + i])
            ready = found if place == count else found - REACH
            self.choose(words, ready)
            for i in range(ready):
                tags[places[i]] = words[i].tag
            if place == count:
                return 0
            memmove(window, window + ready, 2 * REACH * sizeof(Word))
            memmove(places, places + ready, REACH * sizeof(Py_ssize_t))
            held = found = REACH
            blocks += 1
            if blocks % BLOCKS_BETWEEN_SIGNAL_CHECKS == 0:
                with gil:
                    PyErr_CheckSignals()

    cdef void look_up(self, Word* words, Py_ssize_t count) noexcept nogil:
        """Give each word its entry, and its commonest tag."""
        cdef Slot[BLOCK] first_tries
        cdef Slot slot
        cdef Py_ssize_t i
        for i in range(count):  # With no branch to mispredict, these loads wait together.
            first_tries[i] = self.slots[words[i].identity >> 1 & self.slot_mask]
        for i in range(count):
            slot = first_tries[i]
            if slot.identity != words[i].identity:
                slot = find(self.slots, self.slot_mask, words[i].identity)[0]
                if slot.identity != words[i].identity:
                    slot.entry = self.fallbacks[words[i].script]
            words[i].entry, words[i].tag = slot.entry, tag_of(slot.entry, 0)

    cdef void choose(self, Word* words, Py_ssize_t count) noexcept nogil:
        """Tag the words that may have more than one tag.

        Waiting for weights costs more than adding them up. So the rows of all these words are
        fetched together first, on the guess that every word has its commonest tag.
        """
        cdef Word* doubtful[BLOCK + 1]
        cdef Word* word
        cdef uint32_t[BLOCK * RARE_FEATURES] all_rows
        cdef uint32_t* rows = all_rows
        cdef int16_t[ROW_ROOM] scores
        cdef int32_t[3] ranks
        cdef Py_ssize_t i, doubts = 0
        cdef int features
        for i in range(count):
            doubtful[doubts] = &words[i]
            doubts += mode_of(words[i].entry) != ONE
        for i in range(doubts):
            rows += feature_rows(doubtful[i], self.row_mask, rows)
        fetch(self.weights, all_rows, rows - all_rows)
        rows = all_rows
        for i in range(doubts):
            word = doubtful[i]
            features = RARE_FEATURES if mode_of(word.entry) == RARE else KNOWN_FEATURES
            if is_surprise(word - 1) | is_surprise(word - 2):
                feature_rows(word, self.row_mask, rows)
            if mode_of(word.entry) == FEW:
                score_few(self.weights, rows, KNOWN_FEATURES, word.entry, ranks)
                word.tag = best_of_few(ranks)
            else:
                score_all(self.weights, rows, features, self.tag_count, scores)
                word.tag = best_of_all(scores, self.tag_count)
            rows += features
