# What is known of a candidate phrase, and the features that it is scored by. Ranking and fitting
# both go through `describe`. After any change here, run recipe/keywords.py.

from libc.math cimport logf
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint64_t

from hancut.kernels.output.ranker cimport UNSEEN

# Kinds of tag. analysis/phrases.py lists them in this order.
cdef enum:
    UNTAGGED, NOUN, VERBAL_NOUN, VERB, ADJECTIVE, MODIFIER, PERSON, PLACE, ORGANISATION, OTHER_NAME
    FOREIGN, IDIOM, SUFFIX, TIME, LOOSE, FUNCTION, PUNCTUATION
    KINDS

cdef enum:
    LONGEST_RUN = 4  # units
    COUNTS = 6
    LENGTHS = 10
    JOINS = 10
    LEVELS = 6
    EVERYDAY_RARITY = 540  # 感觉, 朋友 and 不错 are below it

# A unit is a coarse word, or a fine one where there are no others. Phrases are runs of units.
cdef struct Unit:
    int32_t start, end
    int32_t single        # the phrase that is this unit alone
    uint64_t key
    uint16_t first_cue, last_cue, ending_cue  # the rows of its outer words and last character
    uint16_t rarity       # of its rarest word
    uint8_t first_kind, last_kind
    uint8_t words, first_length, last_length
    uint8_t join          # how nearly it was joined to the unit before, from 1; 0 if unknown
    uint8_t is_usable, is_link, is_name, is_taken
    uint8_t is_in_heading
    uint8_t is_loose      # a word of time, place or manner, which a recurring term may hold: 三维, 南缘

cdef struct Occurrence:
    int32_t first, last  # units
    int32_t previous     # the phrase's occurrence before this, or -1

cdef struct Phrase:
    uint64_t key
    int32_t count
    int32_t widened   # the count of the commonest phrase that has one more unit, if that recurs
    int32_t earliest, latest  # occurrences

# Where each group of weights starts.
cdef enum:
    LOG_COUNT = 0
    RAREST = LOG_COUNT + 1
    NAME = RAREST + 2
    EVERYDAY = NAME + 1
    ONCE = EVERYDAY + 1
    IN_HEADING = ONCE + 1
    COMMONEST = IN_HEADING + 3 * 2
    EARLINESS = COMMONEST + 1
    OPENS_TEXT = EARLINESS + 2
    SPREAD = OPENS_TEXT + 1
    COUNT_BY_LENGTH = SPREAD + 1
    LENGTH = COUNT_BY_LENGTH + COUNTS * LENGTHS
    COUNT_BY_UNITS = LENGTH + LENGTHS
    SHAPE = COUNT_BY_UNITS + COUNTS * LONGEST_RUN
    LISTED = SHAPE + 4 * 4 * 4
    FIRST_KIND = LISTED + 4
    LAST_KIND = FIRST_KIND + 2 * KINDS
    KIND_PAIR = LAST_KIND + 2 * KINDS
    INNER_KIND = KIND_PAIR + KINDS * KINDS
    ONLY_KIND = INNER_KIND + KINDS
    FIRST_RARITY = ONLY_KIND + 2 * KINDS
    LAST_RARITY = FIRST_RARITY + LEVELS
    FIRST_ELSEWHERE = LAST_RARITY + LEVELS
    LAST_ELSEWHERE = FIRST_ELSEWHERE + 2 * COUNTS
    WEAKEST_JOIN = LAST_ELSEWHERE + 2 * COUNTS
    LEFT_JOIN = WEAKEST_JOIN + JOINS
    RIGHT_JOIN = LEFT_JOIN + JOINS
    LEFT_KIND = RIGHT_JOIN + JOINS
    RIGHT_KIND = LEFT_KIND + 2 * KINDS
    FREEDOM = RIGHT_KIND + 2 * KINDS
    STANDS_ALONE = FREEDOM + 3 * 3 * 3 * 2
    WIDENED = STANDS_ALONE + 3 * 3 * 2
    CUES = WIDENED + 4 * 2

# A cue's row has a weight for each place where it can stand.
cdef enum:
    AS_FIRST, AS_LAST, AS_WHOLE, AS_LEFT, AS_RIGHT, AS_ENDING, AS_PART
    CUE_ROLES

# Adds up a score or, for fitting, the value of each feature.
cdef struct Sum:
    const float* weights
    float* values
    float score


cdef inline void note(Sum* total, Py_ssize_t feature, float value) noexcept nogil:
    if total.values:
        total.values[feature] += value
    else:
        total.score += total.weights[feature] * value


cdef inline void note_cue(Sum* total, Py_ssize_t row, int role, float value) noexcept nogil:
    note(total, CUES + row * CUE_ROLES + role, value)


cdef inline int count_step(int count) noexcept nogil:
    """0, 1, 2, 3 to 4, 5 to 7, and more."""
    return (count > 0) + (count > 1) + (count > 2) + (count > 4) + (count > 7)


cdef inline int level_of(int rarity) noexcept nogil:
    """Hardly a content word has less than half the highest rarity."""
    return max(0, (2 * rarity - UNSEEN) * (LEVELS - 1) // UNSEEN)


cdef inline bint is_nominal(const Unit* unit, int kind) noexcept nogil:
    return unit.is_usable & (kind != VERB) & (kind < TIME)


cdef inline const Unit* unit_before(const Unit* units, Occurrence here) noexcept nogil:
    return &units[here.first - 1 - units[here.first - 1].is_link]


cdef inline const Unit* unit_after(const Unit* units, Occurrence here) noexcept nogil:
    return &units[here.last + 1 + units[here.last + 1].is_link]


cdef inline float describe_surroundings(
    Sum start, const Phrase* phrase, const Occurrence* occurrences, const Unit* units, bint is_long
) noexcept nogil:
    """A fragment always has the same neighbour; a term has several, or stands alone."""
    cdef Sum* total = &start
    cdef Occurrence here = occurrences[phrase.earliest]
    cdef uint64_t left_key = unit_before(units, here).key, right_key = unit_after(units, here).key
    cdef int left_freedom = 0, right_freedom = 0, alone = 0, repeats = min(phrase.count, 3) - 1
    cdef int32_t at = phrase.latest
    cdef float share = <float>1 / phrase.count
    cdef const Unit* left
    cdef const Unit* right
    cdef bint opens, closes, is_in_heading = False
    while at >= 0:
        here = occurrences[at]
        left, right, at = unit_before(units, here), unit_after(units, here), here.previous
        opens, closes = not is_nominal(left, left.last_kind), not is_nominal(right, right.first_kind)
        left_freedom = max(left_freedom, 2 * opens, <int>(left.key != left_key))
        right_freedom = max(right_freedom, 2 * closes, <int>(right.key != right_key))
        alone += opens & closes
        is_in_heading |= units[here.first].is_in_heading
        note(total, LEFT_KIND + 2 * left.last_kind + is_long, share)
        note(total, RIGHT_KIND + 2 * right.first_kind + is_long, share)
        note(total, LEFT_JOIN + units[here.first].join, share)
        note(total, RIGHT_JOIN + right.join, share)
        note_cue(total, left.last_cue, AS_LEFT, share)
        note_cue(total, right.first_cue, AS_RIGHT, share)
    note(total, FREEDOM + ((left_freedom * 3 + right_freedom) * 3 + repeats) * 2 + is_long, 1)
    note(total, IN_HEADING + repeats * 2 + is_long, is_in_heading)
    note(total, STANDS_ALONE + (min(alone, 2) * 3 + repeats) * 2 + is_long, 1)
    return total.score


cdef inline float describe(
    Sum start, const Phrase* phrase, const Phrase* phrases, const Occurrence* occurrences,
    const Unit* units, int listed_rarity, float text_length,
) noexcept nogil:
    """Return the score. `listed_rarity` is that of the whole phrase in the IDF table, or 0."""
    cdef Sum own = start  # A local, so that the sum can stay in a register.
    cdef Sum* total = &own
    cdef Occurrence earliest = occurrences[phrase.earliest]
    cdef const Unit* first = &units[earliest.first]
    cdef const Unit* last = &units[earliest.last]
    cdef int i, words = first.words, rarest = first.rarity, commonest = first.rarity
    cdef int join = JOINS - 1, length = min(last.end - first.start, LENGTHS + 1) - 2
    cdef int count = count_step(phrase.count - 1), repeats = phrase.count > 1
    for i in range(earliest.first + 1, earliest.last + 1):
        if not units[i].is_link:
            words, join = words + units[i].words, min(join, units[i].join)
            rarest, commonest = max(rarest, units[i].rarity), min(commonest, units[i].rarity)
            if i < earliest.last:
                note(total, INNER_KIND + units[i].last_kind, 1)
    cdef bint is_long = words > 1
    if repeats:
        note(total, LOG_COUNT, logf(phrase.count))
        note(total, WIDENED + 2 * min(4 * phrase.widened // phrase.count, 3) + is_long, 1)
        note(total, SPREAD, (units[occurrences[phrase.latest].first].start - first.start) / text_length)
    note(total, RAREST + is_long, <float>(listed_rarity or rarest) * (<float>4 / UNSEEN))
    note(total, EARLINESS + repeats, 1 - first.start / text_length)
    note(total, NAME, first.is_name & (first == last))
    note(total, ONCE, not repeats)
    note(total, OPENS_TEXT, first.start < 20)
    note(total, LENGTH + length, 1)
    note(total, COUNT_BY_LENGTH + count * LENGTHS + length, 1)
    note(total, COUNT_BY_UNITS + count * LONGEST_RUN + min(earliest.last - earliest.first, LONGEST_RUN - 1), 1)
    note(total, SHAPE + ((min(words, 4) - 1) * 4 + first.first_length - 1) * 4 + last.last_length - 1, 1)
    note_cue(total, last.ending_cue, AS_ENDING, 1)
    note_cue(total, first.first_cue, AS_PART, 1)
    if is_long:
        note(total, LISTED + 2 * (first != last) + (listed_rarity > 0), 1)
        note(total, FIRST_KIND + 2 * first.first_kind + repeats, 1)
        note(total, LAST_KIND + 2 * last.last_kind + repeats, 1)
        note(total, KIND_PAIR + first.first_kind * KINDS + last.last_kind, 1)
        note_cue(total, first.first_cue, AS_FIRST, 1)
        note_cue(total, last.last_cue, AS_LAST, 1)
        note_cue(total, last.last_cue, AS_PART, 1)
    else:
        note(total, ONLY_KIND + 2 * first.first_kind + repeats, 1)
        note(total, EVERYDAY, first.rarity < EVERYDAY_RARITY)
        note_cue(total, first.first_cue, AS_WHOLE, 1)
    if first != last:
        note(total, COMMONEST, <float>commonest * (<float>4 / UNSEEN))
        note(total, WEAKEST_JOIN + join, 1)
        note(total, FIRST_RARITY + level_of(first.rarity), 1)
        note(total, LAST_RARITY + level_of(last.rarity), 1)
        note(total, FIRST_ELSEWHERE + 2 * count_step(phrases[first.single].count - phrase.count) + repeats, 1)
        note(total, LAST_ELSEWHERE + 2 * count_step(phrases[last.single].count - phrase.count) + repeats, 1)
    return total.score + describe_surroundings(start, phrase, occurrences, units, is_long)
