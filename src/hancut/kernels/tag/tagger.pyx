"""Tags words that are already cut, from left to right. tagger_features.pxd says by what."""

cimport cython
from libc.stdint cimport int16_t

from hancut.kernels.base.memory cimport prefetch
from hancut.kernels.lexicon.index cimport MOST_KEYS, first_slot, value_of
from hancut.kernels.tag.tagger_features cimport (
    FEW, KNOWN_FEATURES, MANY, MOST_TAGS, ONE, RARE, RARE_FEATURES, ROW_ROOM, best_of_all,
    best_of_few, feature_rows, mode_of, row_mask, score_all, score_few, tag_of,
)
from hancut.kernels.tag.words cimport (
    BLANK, BLOCK, CHINESE, FOREIGN, NO_TAG, NUMBER, REACH, SIGN, TAG_BITS,
)

from hancut.errors import ModelError

cdef enum:
    MOST_ROWS = 1 << 23


class Layout:
    """The constants that training needs."""

    tag_bits, no_tag, most_tags, reach = TAG_BITS, NO_TAG, MOST_TAGS, REACH
    row_room, most_rows, most_words = ROW_ROOM, MOST_ROWS, MOST_KEYS
    one, few, many, rare = ONE, FEW, MANY, RARE
    chinese, foreign, number, sign, blank = CHINESE, FOREIGN, NUMBER, SIGN, BLANK


cdef inline int check_entry(uint32_t entry, uint32_t tag_count) except -1:
    cdef uint32_t highest = max(tag_of(entry, 0), tag_of(entry, 1), tag_of(entry, 2))
    if mode_of(entry) != RARE and highest >= tag_count:  # A rare word's tags are only hashed.
        raise ModelError("its tagger gives a tag that its card lacks")
    return 0


cdef inline bint is_surprise(const Word* word) noexcept nogil:
    return <uint32_t>word.tag != tag_of(word.entry, 0)


@cython.final
cdef class WordTagger:
    def __cinit__(
        self,
        Py_ssize_t tag_count,
        const uint32_t[::1] identities not None,
        const uint32_t[::1] entries not None,
        const uint32_t[::1] fallbacks not None,
        const int8_t[::1] weights not None,
    ):
        """`entries` runs parallel to `identities`. Words that come first are found soonest."""
        cdef Py_ssize_t i, rows = len(weights) - ROW_ROOM
        if not 0 < tag_count <= MOST_TAGS:
            raise ModelError(f"a tagger has 1 to {MOST_TAGS} tags, not {tag_count}")
        if not 0 < rows <= MOST_ROWS or rows & (rows - 1):
            raise ModelError("its tagger has the wrong number of weights")
        if len(fallbacks) != SCRIPTS:
            raise ModelError("its tagger's tables have the wrong sizes")
        if mode_of(fallbacks[<int>BLANK]) != ONE:
            raise ModelError("its tagger has no tag for whitespace")
        for i in range(SCRIPTS):
            check_entry(fallbacks[i], tag_count)
            self.fallbacks[i] = fallbacks[i]
        for i in range(len(entries)):
            check_entry(entries[i], tag_count)
        self.entries, self.buffer, self.weights = Index(identities, entries), weights, &weights[0]
        self.tag_count, self.row_mask = tag_count, row_mask(len(weights))
        self.blank_tag = tag_of(fallbacks[<int>BLANK], 0)

    cdef void look_up(self, Word* words, Py_ssize_t count) noexcept nogil:
        """Give each word its entry, and its commonest tag."""
        cdef Py_ssize_t i
        for i in range(count):
            prefetch(first_slot(self.entries, words[i].identity))
        for i in range(count):
            words[i].entry = value_of(self.entries, words[i].identity, self.fallbacks[words[i].script])
            words[i].tag = tag_of(words[i].entry, 0)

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
        for i in range(rows - all_rows):
            prefetch(self.weights + all_rows[i])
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
