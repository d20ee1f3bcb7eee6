"""Holds numbers in Chinese characters together: 二百五十, 三点六五亿, 捌佰陆拾.

Numerals also end and start ordinary words (统一, 一起, 大陆), and 点 tells the time. So the rules
settle only what no such reading fits, and leave the rest to the model.
"""

from libc.stdint cimport uint32_t

from hancut.kernels.base.characters cimport NUMERAL, is_chinese
from hancut.kernels.base.folding cimport fold_table, folded
from hancut.kernels.base.lattice cimport CUT, JOINED
from hancut.kernels.cut.gaps cimport hold, peek, tighten

cdef enum Role:
    NONE
    ZERO
    FIGURE
    MAGNITUDE  # 十, 百 or 千
    MYRIAD     # 万 or 亿
    POINT

cdef enum:
    LONGEST_NUMBER = 64


cdef inline uint32_t simplified(Lattice lattice, Py_ssize_t at) noexcept nogil:
    return folded(fold_table(), peek(lattice, at))


cdef Role role_at(Lattice lattice, Py_ssize_t at) noexcept nogil:
    if at >= lattice.length or lattice.classes[at] != NUMERAL:
        return NONE
    cdef Py_UCS4 character = simplified(lattice, at)
    if character in "〇○零":
        return ZERO
    if character in "十百千拾佰仟":
        return MAGNITUDE
    if character in "万亿":
        return MYRIAD
    return POINT if character == "点" else FIGURE


cdef inline bint is_financial(Py_UCS4 character) noexcept nogil:
    return character in "壹贰叁参肆伍陆柒捌玖拾佰仟"


cdef inline bint may_be_word(Py_UCS4 before, Py_UCS4 numeral) noexcept nogil:
    """Whether this numeral often ends a word or phrase here: 周五, 初三, 统一, 这一."""
    return before in "周期拜初" or numeral == "一" and before in "统唯单专逐同这那每有差"


cdef inline bint starts_a_unit(Py_UCS4 character) noexcept nogil:
    return character in "个级元块倍度秒米吨克升斤岁公毫厘平立英美欧港"


cdef Py_ssize_t integer_end(Lattice lattice, Py_ssize_t start) noexcept nogil:
    """The end of the longest well-formed whole number that starts here."""
    cdef Py_ssize_t end = start
    cdef Role role, last = NONE
    while end - start < LONGEST_NUMBER:
        role = role_at(lattice, end)
        if not (
            last != FIGURE and (last != ZERO or end > start + 1) if role == FIGURE
            else last == NONE or last >= MAGNITUDE if role == ZERO
            else last == FIGURE or last != MAGNITUDE and <Py_UCS4>peek(lattice, end) in "十拾"
            if role == MAGNITUDE
            else role == MYRIAD and last >= FIGURE
        ):
            break
        last, end = role, end + 1
    return end - (last == ZERO and end > start + 1)


cdef Py_ssize_t decimal_end(Lattice lattice, Py_ssize_t point) noexcept nogil:
    """The end of the decimal whose 点 stands here, or 0 if this may be a time or the like."""
    cdef Py_ssize_t figures, end = point + 1
    while end - point < LONGEST_NUMBER and role_at(lattice, end) in (ZERO, FIGURE):
        end += 1
    figures = end - point - 1
    cdef Py_UCS4 after = simplified(lattice, end)
    if figures == 0 or after in "十点刻":  # 三点五十, 一点一点, 三点一刻
        return 0
    if after == "分" and role_at(lattice, point + 1) == ZERO:
        return 0
    if role_at(lattice, end) == MYRIAD:
        while role_at(lattice, end) == MYRIAD:
            end += 1
        return end
    if figures > 1 or starts_a_unit(after) or not is_chinese(lattice.classes[end]):
        return end
    return 0  # 八点一起, 三点一线


cdef bint is_sum_of_money(Lattice lattice, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    cdef Py_ssize_t at, financial = 0
    for at in range(start, end):
        financial += is_financial(simplified(lattice, at))
    return financial > 1 or financial and <Py_UCS4>simplified(lattice, end) in "元圆角"


cdef Py_ssize_t link_number(Lattice lattice, Py_ssize_t start) noexcept nogil:
    """Settle the number that starts here, and return where the next one may."""
    cdef Py_ssize_t end = integer_end(lattice, start), whole = 0
    if end > start and role_at(lattice, end) == POINT:
        whole = decimal_end(lattice, end)
    if end > start + 1 and not whole and is_sum_of_money(lattice, start, end):
        whole = end
    elif whole <= end + 2 and may_be_word(simplified(lattice, start - 1), peek(lattice, start)):
        return start + 1
    if whole:
        hold(lattice, start, whole, JOINED)
        tighten(lattice, whole, CUT)
        if <Py_UCS4>simplified(lattice, start - 1) not in "之第负":  # 百分之三点五 may be one word.
            tighten(lattice, start, CUT)
        return whole
    if end - start > 2:  # A last figure may start the next word: 二十 一直.
        hold(lattice, start, end - (role_at(lattice, end - 1) == FIGURE), JOINED)
    return max(end, start + 1)


cdef Py_ssize_t link_numerals(Lattice lattice, Py_ssize_t start) noexcept nogil:
    """Settle the run of numerals that starts here, and return its end."""
    while role_at(lattice, start) != NONE:
        start = link_number(lattice, start)
    return start
