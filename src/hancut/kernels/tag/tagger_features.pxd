# What is known of a word, and which weights score its tags. Training and tagging share this.
#
# The weights are one flat table without keys. A feature's hash picks a row, and the weight of tag t
# is at row + t, so rows overlap. Few features ever meet most tags, which leaves room for the rest.
#
# A word's entry is three tags of TAG_BITS each, commonest first, under a mode. With n = 0, v = 2
# and vn = 7, a word seen as v and sometimes as vn is FEW << 30 | 2 << 20 | 7 << 10 | 2.

from libc.stdint cimport int8_t, int16_t, int32_t, uint32_t, uint64_t

from hancut.kernels.base.hashing cimport scrambled
from hancut.kernels.tag.words cimport NO_TAG, TAG_BITS, Word, length_of

cdef enum:
    MOST_TAGS = 1000
    MODE_SHIFT = 3 * TAG_BITS
    ROW_ROOM = 1 << TAG_BITS  # weights after the start of the last row
    LANES = 16                # tags that are added up at once
    CACHE_LINE = 64
    HEAD_START = 30           # of a word's commonest tag, which decides where no weight does
    CONTEXT_FEATURES = 7
    GENERAL_FEATURES = CONTEXT_FEATURES + 1  # those after them pair a known word with its context
    KNOWN_FEATURES = CONTEXT_FEATURES + 4
    RARE_FEATURES = CONTEXT_FEATURES + 8

cdef enum Mode:
    ONE   # always has its first tag
    FEW   # has one of its three tags; the first fills a spare place
    MANY  # may have any tag
    RARE  # may have any tag, and is judged by its spelling; its third tag is a lexicon's hint


cdef inline uint32_t mode_of(uint32_t entry) noexcept nogil:
    return entry >> MODE_SHIFT


cdef inline uint32_t tag_of(uint32_t entry, int place) noexcept nogil:
    return entry >> place * TAG_BITS & NO_TAG


cdef inline uint32_t sure_entry(uint32_t tag) noexcept nogil:
    return ONE << MODE_SHIFT | tag << 2 * TAG_BITS | tag << TAG_BITS | tag


cdef inline uint32_t row_mask(Py_ssize_t weight_count) noexcept nogil:
    """Rows start early in a cache line, so that one line holds those of a usual tag set."""
    return (weight_count - ROW_ROOM - 1) & ~(CACHE_LINE - LANES)


cdef inline uint32_t row_of(uint64_t feature, uint64_t a, uint64_t b, uint32_t mask) noexcept nogil:
    return scrambled((a << 32 | b) + feature * 0xD6E8FEB86659FD93ULL) >> 40 & mask


cdef inline uint32_t as_neighbour(const Word* word) noexcept nogil:
    """Rare words count as one, since a row of their own would be unlearnt and out of the cache."""
    return word.identity & -<uint32_t>(mode_of(word.entry) != RARE) | word.identity & 1


cdef inline void context_rows(const Word* word, uint32_t mask, uint32_t* rows) noexcept nogil:
    """`word` has REACH neighbours on each side, and those before it have their tags."""
    cdef const Word* before = word - 1
    cdef const Word* after = word + 1
    rows[0] = row_of(0, 0, word.entry, mask)
    rows[1] = row_of(1, 0, as_neighbour(before), mask)
    rows[2] = row_of(2, 0, as_neighbour(after), mask)
    rows[3] = row_of(3, (word - 2).tag, before.tag, mask)
    rows[4] = row_of(4, before.tag, tag_of(after.entry, 0), mask)
    rows[5] = row_of(5, 0, after.entry, mask)
    rows[6] = row_of(6, tag_of(after.entry, 0), tag_of(word[2].entry, 0), mask)


cdef inline void known_rows(const Word* word, uint32_t mask, uint32_t* rows) noexcept nogil:
    context_rows(word, mask, rows)
    rows += CONTEXT_FEATURES
    rows[0] = row_of(10, 0, word.identity, mask)
    rows[1] = row_of(11, (word - 1).tag, word.identity, mask)
    rows[2] = row_of(12, tag_of(word[1].entry, 0), word.identity, mask)
    rows[3] = row_of(13, as_neighbour(word + 1), word.identity, mask)


cdef inline void rare_rows(const Word* word, uint32_t mask, uint32_t* rows) noexcept nogil:
    cdef uint32_t length = length_of(word), band = min(length, 4U)
    cdef uint32_t repeats = (
        (word.first == word.second)
        + 2 * (word.penultimate == word.last)
        + 4 * (word.first == word.penultimate)
        + 8 * (word.first == word.last)
    )
    context_rows(word, mask, rows)
    rows += CONTEXT_FEATURES
    rows[0] = row_of(20, word.script << 4 | repeats, word.form, mask)
    rows[1] = row_of(21, 0, word.first, mask)
    rows[2] = row_of(22, 0, word.last, mask)
    rows[3] = row_of(23, length > 2, word.second, mask)
    rows[4] = row_of(24, length > 2, word.penultimate, mask)
    rows[5] = row_of(25, band, (word - 1).tag, mask)
    rows[6] = row_of(26, band, tag_of(word.entry, 2), mask)
    rows[7] = row_of(27, 0, tag_of(word.entry, 0), mask)


cdef inline int feature_rows(const Word* word, uint32_t mask, uint32_t* rows) noexcept nogil:
    """Write the word's rows, at most RARE_FEATURES, and return their number."""
    if mode_of(word.entry) == RARE:
        rare_rows(word, mask, rows)
        return RARE_FEATURES
    known_rows(word, mask, rows)
    return KNOWN_FEATURES


cdef inline void score_all(
    const int8_t* weights, const uint32_t* rows, int count, int tag_count, int16_t* scores
) noexcept nogil:
    """Score every tag. `scores` has room for ROW_ROOM."""
    cdef int16_t[LANES] sums
    cdef const int8_t* row
    cdef int group, i, lane
    for group in range(max((tag_count + LANES - 1) // LANES, 1)):
        for lane in range(LANES):
            sums[lane] = 0
        for i in range(count):
            row = weights + rows[i] + group * LANES
            for lane in range(LANES):
                sums[lane] += row[lane]
        for lane in range(LANES):
            scores[group * LANES + lane] = sums[lane]


cdef inline int32_t ranked(int32_t score, uint32_t tag) noexcept nogil:
    """Orders tags by score, so that `max` picks one with no branch. `& NO_TAG` gives the tag."""
    return score * ROW_ROOM + <int32_t>tag


cdef inline int best_of_all(const int16_t* scores, int tag_count) noexcept nogil:
    cdef int16_t best = scores[0]
    cdef int tag
    for tag in range(tag_count):
        best = max(best, scores[tag])
    tag = 0
    while scores[tag] != best:
        tag += 1
    return tag


cdef inline void score_few(
    const int8_t* weights, const uint32_t* rows, int count, uint32_t entry, int32_t* ranks
) noexcept nogil:
    """Rank the entry's three tags."""
    cdef const int8_t* column
    cdef int place, i, score
    for place in range(3):
        column, score = weights + tag_of(entry, place), HEAD_START * (place == 0)
        for i in range(count):
            score += column[rows[i]]
        ranks[place] = ranked(score, tag_of(entry, place))


cdef inline int best_of_few(const int32_t* ranks) noexcept nogil:
    return max(ranks[0], ranks[1], ranks[2]) & NO_TAG
