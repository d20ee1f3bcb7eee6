"""What the writing system settles before any model is asked: where a text must or may not be cut.

Most gaps follow from the classes of the two characters beside them. The rest are flagged for a
closer look, which plain Chinese never needs.
"""

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport strchr

from hancut.kernels.base.characters cimport (
    CLASSES_IN_ALL, CONTROL, DIGIT, EMOJI, FLAG, HAN, LETTER, LINE_BREAK, LINK, LINKING_STOP, MARK,
    NUMERAL, OTHER, PREPEND, SPACE, STOP, SYLLABLE,
)
from hancut.kernels.base.lattice cimport CUT, FREE, GLUED, JOINED
from hancut.kernels.cut.gaps cimport GAP_BITS, LOOK_CLOSER, hold, make_word, peek, tighten
from hancut.kernels.cut.numerals cimport link_numerals

cdef enum:
    ZERO_WIDTH_JOINER = 0x200D
    KEYCAP = 0x20E3
    RIGHT_QUOTE = 0x2019
    WIDE_POINT = 0xFF0E
    WIDE_PERCENT = 0xFF05
    WIDE_HYPHEN = 0xFF0D
    WIDE_SLASH = 0xFF0F
    PER_MILLE = 0x2030
    LONGEST_MAILBOX = 64
    LONGEST_GROUP = 16  # characters in the brackets of a formula
    LONGEST_AFFIX = 2  # letters that may share a word with Han characters: T恤, 卡拉OK

cdef uint8_t[<int>CLASSES_IN_ALL][<int>CLASSES_IN_ALL] GAP_BETWEEN


cdef inline bint is_alphanumeric(int kind) noexcept nogil:
    return kind == LETTER or kind == DIGIT


cdef bint stands_alone(int kind) noexcept:
    return kind in (STOP, LINKING_STOP, EMOJI, FLAG, SPACE, CONTROL)


cdef int plain_class(int kind) noexcept:
    return HAN if kind == NUMERAL else CONTROL if kind == LINE_BREAK else kind


cdef int gap_between(int left, int right) noexcept:
    if left == right == NUMERAL:
        return FREE | LOOK_CLOSER
    left, right = plain_class(left), plain_class(right)
    if left == CONTROL or right == CONTROL:
        return CUT | (LOOK_CLOSER if left == right else 0)
    if right == MARK:
        return GLUED | LOOK_CLOSER
    if left == PREPEND or left == right and left in (LETTER, DIGIT, SYLLABLE):
        return GLUED
    if is_alphanumeric(left) and is_alphanumeric(right):
        return JOINED | LOOK_CLOSER
    if left == SYLLABLE or right == SYLLABLE:
        return CUT
    cdef bint unsettled = (
        is_alphanumeric(left) and right in (LINK, LINKING_STOP)
        or left == right and left in (FLAG, LINKING_STOP)
        or left == LETTER and right in (HAN, OTHER, STOP)
        or left in (HAN, OTHER, LINK) and right == LETTER
    )
    cdef int gap = CUT if stands_alone(left) or stands_alone(right) else FREE
    return gap | (LOOK_CLOSER if unsettled else 0)


cdef int left_class, right_class
for left_class in range(CLASSES_IN_ALL):
    for right_class in range(CLASSES_IN_ALL):
        GAP_BETWEEN[left_class][right_class] = gap_between(left_class, right_class)


cdef inline bint is_among(uint32_t character, const char* choices) noexcept nogil:
    return 0 < character < 128 and strchr(choices, character) != NULL


cdef inline bint is_ascii_word(Lattice lattice, Py_ssize_t at, const char* signs) noexcept nogil:
    cdef uint32_t character = peek(lattice, at)
    return 0 < character < 128 and (
        is_alphanumeric(lattice.classes[at]) or is_among(character, signs)
    )


cdef inline Py_ssize_t run_length(
    Lattice lattice, Py_ssize_t at, int step, int kind, Py_ssize_t most
) noexcept nogil:
    """How many characters of one class lie from `at` in the direction `step`, up to `most`."""
    cdef Py_ssize_t count = 0
    while count < most and 0 <= at < lattice.length and lattice.classes[at] == kind:
        count += 1
        at += step
    return count


cdef void extend_cluster(Lattice lattice, Py_ssize_t at) noexcept nogil:
    """A mark takes the class of its base, so that an accent does not end a run of letters."""
    cdef int base = EMOJI if lattice.characters[at] == KEYCAP else lattice.classes[at - 1]
    if base == FLAG:  # It must not pair with the next one.
        base = STOP
    lattice.classes[at] = base
    if base == LETTER:
        lattice.symbols[at], lattice.shapes[at] = lattice.symbols[at - 1], lattice.shapes[at - 1]
    if at + 1 < lattice.length:
        tighten(lattice, at + 1, GAP_BETWEEN[base][lattice.classes[at + 1]])
        if lattice.characters[at] == ZERO_WIDTH_JOINER and base == lattice.classes[at + 1] == EMOJI:
            tighten(lattice, at + 1, GLUED)


cdef Py_ssize_t link_url(Lattice lattice, Py_ssize_t at) noexcept nogil:
    """Return the end of the URL whose scheme or www ends at `at`, or 0 if there is none."""
    cdef Py_ssize_t start = at, end = at, brackets = 0, i
    if lattice.characters[at] == c':':
        if peek(lattice, at + 1) != c'/' or peek(lattice, at + 2) != c'/':
            return 0
    else:
        for i in range(at - 3, at):
            if not is_among(peek(lattice, i), "wW"):
                return 0
    while is_ascii_word(lattice, start - 1, ""):
        start -= 1
    while is_ascii_word(lattice, end, "-._~:/?#@!$&*+,;=%()"):
        brackets += (lattice.characters[end] == c'(') - (lattice.characters[end] == c')')
        if brackets < 0:
            break
        end += 1
    while is_among(lattice.characters[end - 1], ".,:;!?("):
        end -= 1
    make_word(lattice, start, end)
    return end


cdef void link_address(Lattice lattice, Py_ssize_t at) noexcept nogil:
    cdef Py_ssize_t start = at, end = at + 1
    cdef bint dotted = False
    while at - start < LONGEST_MAILBOX and is_ascii_word(lattice, start - 1, "._+-"):
        start -= 1
    while start < at and not is_alphanumeric(lattice.classes[start]):
        start += 1
    while is_ascii_word(lattice, end, "-") or (
        peek(lattice, end) == c'.' and is_ascii_word(lattice, end + 1, "")
    ):
        dotted |= lattice.characters[end] == c'.'
        end += 1
    if dotted and start < at:
        make_word(lattice, start, end)


cdef bint is_in_date(Lattice lattice, Py_ssize_t at) noexcept nogil:
    """Whether this hyphen is one of the two in such as 2020-01-02."""
    cdef Py_ssize_t before = at - 1 - run_length(lattice, at - 1, -1, DIGIT, 2)
    cdef Py_ssize_t after = at + 1 + run_length(lattice, at + 1, 1, DIGIT, 2)
    return (
        peek(lattice, before) == lattice.characters[at] and lattice.gaps[before + 1] == JOINED
        or peek(lattice, after) == lattice.characters[at]
        and run_length(lattice, at - 1, -1, DIGIT, 5) == 4
        and run_length(lattice, after + 1, 1, DIGIT, 1)
    )


cdef void link_or_part(Lattice lattice, Py_ssize_t at, bint links) noexcept nogil:
    """A hyphen or slash between letters or digits never sticks to one side only."""
    hold(lattice, at - 1, at + 2, JOINED if links else CUT)


cdef void link_sign(Lattice lattice, Py_ssize_t at) noexcept nogil:
    """Settle the gaps around a sign that follows a letter or a digit."""
    cdef uint32_t sign = lattice.characters[at]
    cdef int before = lattice.classes[at - 1]
    cdef int after = lattice.classes[at + 1] if at + 1 < lattice.length else CONTROL
    cdef bint in_number = before == after == DIGIT
    cdef Py_ssize_t end
    if sign == c'.' or sign == WIDE_POINT:
        if in_number:
            hold(lattice, at - 1, at + 2, GLUED)
        elif sign == c'.' and is_alphanumeric(after) and (
            before == LETTER or c'a' <= lattice.characters[at + 1] <= c'z'  # not 1.Introduction
        ):
            hold(lattice, at - 1, at + 2, JOINED)
    elif sign == c',':
        if (
            in_number
            and run_length(lattice, at - 1, -1, DIGIT, 4) <= 3
            and run_length(lattice, at + 1, 1, DIGIT, 4) == 3
        ):
            hold(lattice, at - 1, at + 2, GLUED)
    elif sign == c':':
        if in_number:
            hold(lattice, at - 1, at + 2, JOINED)
    elif sign == c'%' or sign == WIDE_PERCENT or sign == PER_MILLE:
        if before == DIGIT:
            tighten(lattice, at, JOINED)
    elif sign == c"'" or sign == RIGHT_QUOTE:
        if before == after == LETTER:
            hold(lattice, at - 1, at + 2, JOINED)
    elif sign == c'_':
        end = at + 1 + (peek(lattice, at + 1) == c'_')
        if run_length(lattice, end, 1, LETTER, 1) or run_length(lattice, end, 1, DIGIT, 1):
            hold(lattice, at - 1, end + 1, JOINED)
    elif sign == c'-' or sign == WIDE_HYPHEN:
        if is_alphanumeric(after):  # GPT-4 and dates are words; 3-5 and Python-based are not.
            link_or_part(lattice, at, is_in_date(lattice, at) if in_number else after == DIGIT)
    elif sign == c'/' or sign == WIDE_SLASH:
        if is_alphanumeric(after):
            link_or_part(lattice, at, in_number)
    elif sign == c'@':
        link_address(lattice, at)
    elif run_length(lattice, at - 1, -1, LETTER, 2) == 1:  # C++, C#
        if sign == c'+' and peek(lattice, at + 1) == c'+':
            hold(lattice, at - 1, at + 2, JOINED)
        elif sign == c'#' and not is_alphanumeric(after):
            tighten(lattice, at, JOINED)


cdef void part_scripts(Lattice lattice, Py_ssize_t at) noexcept nogil:
    """Cut a word in letters from the Han character or sign beside it, unless a rule links them."""
    cdef Py_ssize_t letters = (
        run_length(lattice, at, 1, LETTER, LONGEST_AFFIX + 1)
        + run_length(lattice, at - 1, -1, LETTER, LONGEST_AFFIX + 1)
    )
    if letters > LONGEST_AFFIX:
        tighten(lattice, at, CUT)


cdef inline bint is_lowered(Py_UCS4 character) noexcept nogil:
    return 0x2080 <= character <= 0x208B


cdef inline bint is_raised_or_lowered(Py_UCS4 character) noexcept nogil:
    return character in "²³¹" or 0x2070 <= character <= 0x208B


cdef Py_ssize_t group_end(Lattice lattice, Py_ssize_t start) noexcept nogil:
    """Where the subscript stands if such as (OH)₂ starts here, and else 0."""
    cdef Py_ssize_t end = start + 1
    if peek(lattice, start) != c'(':
        return 0
    while end - start < LONGEST_GROUP and is_alphanumeric(lattice.classes[end]):
        end += 1
    return end + 1 if peek(lattice, end) == c')' and is_lowered(peek(lattice, end + 1)) else 0


cdef Py_ssize_t link_formula(Lattice lattice, Py_ssize_t at) noexcept nogil:
    """Make a word of such as H₂SO₄ or Ca(OH)₂, and return its end."""
    cdef Py_ssize_t start = at, end, subscript
    while is_alphanumeric(lattice.classes[start - 1]) or group_end(lattice, start - 1):
        start -= 1
    end = start
    while (subscript := group_end(lattice, end)) or is_alphanumeric(lattice.classes[end]):
        end = subscript or end + 1
    make_word(lattice, start, end)
    return end


cdef void look_closer(Lattice lattice) noexcept nogil:
    cdef Py_ssize_t at, url_end = 0, formula_end = 0, number_end = 0
    cdef int kind
    for at in range(1, lattice.length):
        if not lattice.gaps[at] & LOOK_CLOSER:
            continue
        kind = lattice.classes[at]
        if kind == MARK:
            extend_cluster(lattice, at)
        elif kind == NUMERAL and lattice.classes[at - 1] == NUMERAL:
            if at > number_end:
                number_end = link_numerals(lattice, at - 1)
        elif is_alphanumeric(kind) and is_alphanumeric(lattice.classes[at - 1]):
            if at >= formula_end and is_raised_or_lowered(lattice.characters[at]):
                formula_end = link_formula(lattice, at)
        elif kind == STOP:
            if at >= formula_end and is_lowered(peek(lattice, at + 1)):
                formula_end = link_formula(lattice, at)
        elif kind == LINE_BREAK:
            if lattice.characters[at - 1] == c'\r' and lattice.characters[at] == c'\n':
                tighten(lattice, at, GLUED)
        elif kind == FLAG:
            if lattice.classes[at - 2] != FLAG or lattice.gaps[at - 1] != GLUED:
                tighten(lattice, at, GLUED)
        elif kind == lattice.classes[at - 1] == LINKING_STOP:
            if lattice.characters[at - 1] == lattice.characters[at] == c'.':
                tighten(lattice, at, JOINED)
        elif kind == LINK or kind == LINKING_STOP:
            if at >= url_end and is_among(lattice.characters[at], ".:"):
                url_end = link_url(lattice, at)
            link_sign(lattice, at)
            part_scripts(lattice, at)
        else:
            part_scripts(lattice, at)
        lattice.gaps[at] &= GAP_BITS


cdef void mark_gaps(Lattice lattice) noexcept nogil:
    """Fill `gaps`. This comes before scoring, as it makes accents score as letters."""
    cdef const uint8_t* classes = lattice.classes
    cdef uint8_t* gaps = lattice.gaps
    cdef Py_ssize_t at, length = lattice.length
    cdef uint8_t gap, seen = 0
    gaps[0] = gaps[length] = CUT
    for at in range(1, length):
        gap = GAP_BETWEEN[classes[at - 1]][classes[at]]
        gaps[at] = gap
        seen |= gap
    if seen & LOOK_CLOSER:
        look_closer(lattice)
