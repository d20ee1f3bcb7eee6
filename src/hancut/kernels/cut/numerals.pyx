"""Holds numbers in Chinese characters together: 二百五十, 三点六五亿, 捌佰陆拾.

Numerals also end and start ordinary words (统一, 一起, 大陆), and 点 tells the time. So the rules
settle only what no such reading fits, and leave the rest to the model.
"""

from hancut.kernels.base.characters cimport NUMERAL, is_chinese
from hancut.kernels.base.folding cimport fold_table, folded
from hancut.kernels.base.lattice cimport CUT, JOINED
from hancut.kernels.cut.gaps cimport hold, peek, tighten

# A magnitude ranks above those that may follow it within one group of four places.
cdef enum Role:
    NONE
    ZERO
    FIGURE
    TEN
    HUNDRED
    THOUSAND
    MYRIAD  # 万 or 亿
    POINT

cdef enum:
    LONGEST_NUMBER = 64
    CUE_REACH = 5  # characters before 九点五分 in which a word may make it a score


cdef inline Py_UCS4 simplified(Lattice lattice, Py_ssize_t at) noexcept nogil:
    return folded(fold_table(), peek(lattice, at))


cdef Role role_at(Lattice lattice, Py_ssize_t at) noexcept nogil:
    if at >= lattice.length or lattice.classes[at] != NUMERAL:
        return NONE
    cdef Py_UCS4 character = simplified(lattice, at)
    if character in "〇○零":
        return ZERO
    if character in "十拾":
        return TEN
    if character in "百佰":
        return HUNDRED
    if character in "千仟":
        return THOUSAND
    if character in "万亿":
        return MYRIAD
    return POINT if character == "点" else FIGURE


cdef inline bint is_financial(Py_UCS4 character) noexcept nogil:
    return character in "壹贰叁叄参肆伍陆柒捌玖拾佰仟"


cdef bint may_end_a_word(Lattice lattice, Py_ssize_t at) noexcept nogil:
    """Whether this numeral may belong to what is before it: 周五, 初三, 统一, 大陆, 收拾."""
    cdef Py_UCS4 before = simplified(lattice, at - 1), numeral = simplified(lattice, at)
    cdef Role following = role_at(lattice, at + 1)
    if is_financial(numeral):
        return (
            numeral == "陆" and before in "大登内着海" or numeral == "伍" and before in "队入退落"
            or numeral == "拾" and before == "收" or numeral == "参" and before in "人海"
        )
    if numeral == "一" and (before in "统唯单专逐" or following == TEN and before in "万之这那同"):
        return True
    return following in (FIGURE, TEN) and (
        before in "周拜初" or before == "期" and simplified(lattice, at - 2) == "星"
    )


cdef Py_ssize_t integer_end(Lattice lattice, Py_ssize_t start) noexcept nogil:
    """The end of the longest well-formed whole number that starts here."""
    cdef Py_ssize_t end = start
    cdef Role role, last = NONE, ceiling = MYRIAD
    cdef bint fits
    while end - start < LONGEST_NUMBER:
        role = role_at(lattice, end)
        if role == ZERO:
            fits = last == NONE or last >= TEN
        elif role == FIGURE:
            fits = last != FIGURE and (last != ZERO or end > start + 1)
        elif role == MYRIAD:
            fits, ceiling = last >= FIGURE, MYRIAD
        else:
            fits = TEN <= role < ceiling and (last == FIGURE or role == TEN and last != HUNDRED)
            ceiling = role
        if not fits:
            break
        last, end = role, end + 1
    return end - (last == ZERO and end > start + 1)


cdef Py_ssize_t figures_end(Lattice lattice, Py_ssize_t start, bint financial) noexcept nogil:
    """The end of the figures that are read out one by one from here."""
    cdef Py_ssize_t end = start
    while (
        end - start < LONGEST_NUMBER and role_at(lattice, end) in (ZERO, FIGURE)
        and simplified(lattice, end) != "两"
        and (financial or not is_financial(simplified(lattice, end)))
    ):
        end += 1
    return end


cdef bint is_measure(Lattice lattice, Py_ssize_t at) noexcept nogil:
    """Whether a unit starts here that seldom counts anything straight after a time of day."""
    cdef Py_UCS4 first = simplified(lattice, at), second = simplified(lattice, at + 1)
    return (
        first in "万亿倍度级元米吨克升斤岁秒亩伏瓦磅寸折%"
        or first in "公毫厘微纳英海" and second in "里斤顷分升克米吨尺寸镑秒安"
        or first in "千百" and second in "万亿克米瓦卡伏帕"
        or first in "美欧港日" and second in "元金币"
        or first in "平立" and second in "方米"
        or first == "分" and second in "钟贝"
        or first == "小" and second == "时"
        or first == "个" and second in "百小月"
    )


cdef inline bint may_start_a_word(Lattice lattice, Py_ssize_t last) noexcept nogil:
    """Whether a number's last figure may belong to what follows: 二十 一直."""
    return (
        role_at(lattice, last) == FIGURE and is_chinese(lattice.classes[last + 1])
        and not is_measure(lattice, last + 1)
    )


cdef bint may_be_hour(Lattice lattice, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    """Whether this whole number is below 30."""
    cdef Py_UCS4 first = simplified(lattice, start)
    if end == start + 1 or first == "十" and end == start + 2:
        return role_at(lattice, end - 1) != MYRIAD
    return first == "二" and role_at(lattice, start + 1) == TEN and end <= start + 3


cdef bint is_score(Lattice lattice, Py_ssize_t start) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(start - CUE_REACH, start):
        if simplified(lattice, at) in "评得打均绩":
            return True
    return False


cdef bint has_other_reading(
    Lattice lattice, Py_ssize_t start, Py_ssize_t point, Py_ssize_t end
) noexcept nogil:
    """Whether 点 may mean o'clock, a point or a little, between small numbers with no measure."""
    cdef Py_UCS4 before = simplified(lattice, start - 1), first = simplified(lattice, start)
    cdef bint is_short = end == point + 2
    if before in "午晨晚夜早点一二三四五六" or before == "上" and simplified(lattice, start - 2) in "早晚":
        return True
    if simplified(lattice, end) == "分":  # 八点五分 and 九点零五分 are times.
        return (is_short or role_at(lattice, point + 1) == ZERO) and not is_score(lattice, start)
    if not is_short or first in "零〇○":
        return False
    if simplified(lattice, point + 1) == "零" and simplified(lattice, end) in "用钱食花件星碎头":
        return True
    if first == "两" or before in "这那第天号日" or first == "一" and before in "有差好多少快慢":
        return True
    return simplified(lattice, point + 1) == "一" and is_chinese(lattice.classes[end])  # 八点一起


cdef Py_ssize_t decimal_end(Lattice lattice, Py_ssize_t start, Py_ssize_t point) noexcept nogil:
    """The end of the decimal that has its 点 here, or 0 if this may be something else."""
    cdef Py_ssize_t end = figures_end(lattice, point + 1, is_financial(simplified(lattice, start)))
    if end == point + 1 or simplified(lattice, end) in "十点刻":  # 三点五十, 一点一点, 三点一刻
        return 0
    if not is_measure(lattice, end):
        if role_at(lattice, end) in (HUNDRED, THOUSAND):  # 好一点五百元
            return 0
        if may_be_hour(lattice, start, point) and has_other_reading(lattice, start, point, end):
            return 0
    if role_at(lattice, end) in (HUNDRED, THOUSAND) and role_at(lattice, end + 1) == MYRIAD:
        end += 1
    while role_at(lattice, end) == MYRIAD:
        end += 1
    return end


cdef bint is_sum_of_money(Lattice lattice, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    cdef Py_ssize_t at, financial = 0
    for at in range(start, end):
        financial += is_financial(simplified(lattice, at))
    return financial > 1 or financial and simplified(lattice, end) in "元圆角"


cdef bint has_round_zero(Lattice lattice, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(start, end):
        if simplified(lattice, at) in "〇○":
            return True
    return False


cdef Py_ssize_t link_number(Lattice lattice, Py_ssize_t start) noexcept nogil:
    """Settle the number that starts here, and return where the next one may."""
    if may_end_a_word(lattice, start):
        return start + 1
    cdef Py_ssize_t end = integer_end(lattice, start), whole = 0
    cdef Py_ssize_t spelled = figures_end(lattice, start, False)
    if spelled > start + 1:
        if has_round_zero(lattice, start, spelled):  # 二〇二三
            hold(lattice, start, spelled, JOINED)
        if role_at(lattice, spelled) != POINT:
            return spelled - 1  # Its last figure may start a number, as in 三四百.
        if spelled == start + 2 and simplified(lattice, spelled + 1) == "一":  # 七八点一起
            return spelled
        end = spelled  # 九七点四
    if end > start and role_at(lattice, end) == POINT:
        whole = decimal_end(lattice, start, end)
    if end > start + 1 and not whole and is_sum_of_money(lattice, start, end):
        whole = end
    if whole:
        hold(lattice, start, whole, JOINED)
        tighten(lattice, whole, CUT)
        if simplified(lattice, start - 1) not in "之第负":  # 百分之三点五 may be one word.
            tighten(lattice, start, CUT)
        return whole
    if end - start > 2:
        hold(lattice, start, end - may_start_a_word(lattice, end - 1), JOINED)
    return max(end, start + 1)


cdef Py_ssize_t link_numerals(Lattice lattice, Py_ssize_t start) noexcept nogil:
    """Settle the run of numerals that starts here, and return its end."""
    while role_at(lattice, start) != NONE:
        start = link_number(lattice, start)
    return start
