"""Knows numerals, dates, amounts and measure words by their spelling, so with any model."""

from libc.stdint cimport uint8_t, uint16_t

from hancut.kernels.base.characters cimport (
    BASIC_PLANE, DIGIT, HAN, character_at, class_table, slice_of,
)
from hancut.kernels.base.folding cimport fold_table
from hancut.kernels.output.stopwords cimport StopList, is_listed

cdef enum:
    FIGURE = 1      # makes a number by itself
    MAGNITUDE = 2   # alone, it more often starts a word: 百度, 千张, 零件
    INSIDE = 4      # may go on a number: 三点五, 一个半, 5月1日
    BEFORE = 8      # may come before one: 第三, ¥5
    POINTER = 16    # takes a measure word as a number does: 这家, 每次
    MORE = 32       # ends a rough number: 十多个
    LONGEST_UNIT = 4

ONLY_MEASURES = """
    第 个 次 些 种 份 件 位 张 条 款 项 届 批 颗 粒 辆 艘 枚 册 篇 幅 顿 趟 遍 番 斤 吨 亩 元 块 岁 倍 层 场
    公里 千米 厘米 毫米 微米 纳米 公分 公尺 英里 英尺 英寸 平米 平方米 平方公里 公顷 立方米 毫升 千克 毫克 公斤
    千瓦 毫安 摄氏度 分钟 秒钟 小时 周岁 块钱 毛钱 人次 万元 亿元 千元 百元 万吨 亿吨 亿美元 万美元 百分点 个月
"""
OTHER_MEASURES = """
    家 只 本 台 部 名 人 口 头 匹 棵 朵 根 支 片 杯 碗 盘 瓶 罐 盒 箱 包 袋 桶 锅 勺 串 笼 双 对 套 副 把 间 座 栋
    所 架 道 段 节 章 句 首 封 页 集 期 轮 回 下 声 步 组 类 例 剂 户 笔 群 堆 排 桌 楼 号 级 度 折 米 克 升 寸 尺 里 两
    圈 处 股 滴 扇 盏 顶 床 株 卷 则 阵 丝 束 捆 捧 碟 壶 盆 样 门 代 版 成 毛 丈 瓦 伏 站 餐 局
    年 月 日 天 周 晚 夜 时 点 分 秒 月份 年度 年代 世纪 季度 星期 周年 点钟 钟头 美元 欧元 日元 港元 英镑
    mm cm km kg mg ml kb mb gb tb mah kw hz min ℃ °c
"""

cdef uint8_t[BASIC_PLANE] ROLES
cdef StopList ONLY = StopList(frozenset(ONLY_MEASURES.split()))
cdef StopList MEASURES = StopList(frozenset((ONLY_MEASURES + OTHER_MEASURES).split()))


cdef void fill_roles():
    cdef const uint16_t* folds = fold_table()
    cdef Py_ssize_t character
    for role, characters in [
        (FIGURE | INSIDE, "〇○一二两三四五六七八九十廿卅壹贰叁捌玖几半"),
        (MAGNITUDE | INSIDE, "零百千万亿佰仟"),
        (INSIDE, "肆伍陆柒拾多余来个点分之年月日时至到.,:/-~—–+×*%‰ "),
        (BEFORE, "第数好上近约$¥€£+-±<>=≤≥~."),
        (MORE, "多余来"),
        (POINTER, "这那哪每各某该此整"),
    ]:
        for letter in characters:
            ROLES[ord(letter)] |= <int>role
    for character in range(BASIC_PLANE):
        if class_table()[character] == DIGIT:
            ROLES[character] = FIGURE | INSIDE
    for character in range(BASIC_PLANE):
        ROLES[character] |= ROLES[folds[character]]


fill_roles()


cdef inline uint8_t role_at(Text word, Py_ssize_t index) noexcept nogil:
    cdef Py_ssize_t character = character_at(word, index)
    return ROLES[character] if character < BASIC_PLANE else 0


cdef inline bint is_rare_unit(Text word, Py_ssize_t start) noexcept nogil:
    """Whatever Chinese follows digits so closely only measures them: 80泰铢."""
    return class_table()[character_at(word, start - 1)] == DIGIT and (
        start == word.length or class_table()[character_at(word, start)] == HAN
    )


cdef bint is_figure(Text word) noexcept nogil:
    """Whether `word` is a number, perhaps with its measure word: 第三十六, 3.5%, 两杯, 5月1日, 这家."""
    cdef uint8_t role = role_at(word, 0)
    cdef Py_ssize_t end, start = 0
    if word.length == 1 or not role:
        return role & (FIGURE | MAGNITUDE) != 0
    if role & POINTER and is_measure_word(slice_of(word, 1, word.length)):
        return True
    if role & (BEFORE | POINTER):
        start = 1
    elif role & MAGNITUDE and not role_at(word, 1) & INSIDE:
        return False
    if not role_at(word, start) & (FIGURE | MAGNITUDE):
        return False
    end = start + 1
    while end < word.length and role_at(word, end) & INSIDE:
        end += 1
    if word.length - end <= 2 and is_rare_unit(word, end):
        return True
    # The number may have taken the start of its unit, as of 分钟.
    for end in range(end, max(start, word.length - LONGEST_UNIT - 1), -1):
        if end == word.length or is_measure_word(slice_of(word, end, word.length)):
            return True
    return False


cdef bint is_address(Text word) noexcept nogil:
    """Whether `word` is a URL or a mail address."""
    cdef Py_ssize_t i
    for i in range(1, word.length - 2):
        if character_at(word, i) == c'@' or (
            character_at(word, i) == c':' and character_at(word, i + 1) == c'/'
        ):
            return True
    return word.length > 4 and character_at(word, 3) == c'.' and (
        character_at(word, 0) == character_at(word, 1) == character_at(word, 2) == c'w'
    )


cdef bint is_measure_word(Text word) noexcept nogil:
    """Whether `word` is one when it follows a number. Elsewhere 家 is a home and 米 is rice."""
    return is_listed(MEASURES, word)


cdef bint is_only_measure_word(Text word) noexcept nogil:
    return is_listed(ONLY, word)


cdef bint takes_measure_word(Text word) noexcept nogil:
    """Whether `word` is a bare number, or a word such as 这."""
    cdef uint8_t last = role_at(word, word.length - 1)
    if word.length == 1:
        return last & (FIGURE | MAGNITUDE | POINTER) != 0
    return last & (FIGURE | MAGNITUDE | MORE) and is_figure(word)
