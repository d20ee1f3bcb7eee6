"""Numbers in characters, and formulas."""

import random
from itertools import accumulate

import pytest

import hancut
from hancut.kernels.decode.inspection import inspect_lattice
from hancut.states import B

TRADITIONAL = str.maketrans("点万亿两贰叁陆时个钟", "點萬億兩貳參陸時個鐘")

WHOLE = """
    全市人口约|一千二百三十四点五万|人 体温|三十七点二|正常 他身高|一点八|左右 评分高达|九点五|分
    得了|九十八点五|分 汇率是|六点八九| 只有|零点五|毫米 用了|二点五|小时 每天|一点五|小时
    平均|一点五|天 市值|一点二万亿|美元 重|三点五|千克 长|四点二|千米 投入|一点五千万|元
    电压|三点七|伏 工业|四点零|时代 有|一点五|米高 有|一百二十点五|米 同期|三十六点五|度
    耗时|一点五|分钟 调频|九七点四|兆赫 增长|两点五|倍 提高|一点一|个百分点 误差是|零点零零三|。
    人民币|壹万贰仟叁佰肆拾伍|元 罚款|伍佰|元 共计|陆仟|元 收到|叁万|元整 金额|壹拾贰万零伍佰|元
    利率|叁点伍|厘
"""
UNCUT = """
    |一百零八|度 |两千零二十四|公里 |三万五千|人 |二百五十|个 |三十五|千克 |二〇二三|年
    大陆|十三亿|人
"""
# The rules must leave the model free to cut at the bar.
FREE = """
    下午三点|五十分 三点|一刻 八点|一起走 一点|一滴 周五|十点开会 星期二|三点开会 两点|一线
    九点|零五分 八点|五分出发 晚上八点|一个人回家 这一点|三个人都同意 有一点|一定要说 差一点|一百分
    早一点|一块去 六点|一块吃饭 好一点|五百元 下午两点|三个人来了 第三点|二是 三点|四点都行
    七八点|一起来 九点|參加 统一|二十个标准 唯一|一百分 大陆|十三亿人 队伍|十二人 大陆|拾荒者
    收拾|万元现金 三十五|千克 二十|一直在等 十一|十二 万一|十二点
    买一点|零食
"""
FORMULAS = """
    CO₂ H₂SO₄ m² 50m² ３００ｍ² km³ x² 10⁻³ Ca²⁺ SO₄²⁻ Na⁺ ¹⁴C ²³⁵U PM₂.₅ C₆H₁₂O₆ 2ⁿ NH₄⁺ Ca(OH)₂
    Al₂(SO₄)₃ (NH₄)₂SO₄ Cu₂(OH)₂CO₃ (CH₃)₂CO
"""


def in_both_scripts(examples):
    return sorted({*examples.split(), *examples.translate(TRADITIONAL).split()})


@pytest.mark.parametrize("example", in_both_scripts(WHOLE))
def test_a_decimal_or_a_sum_of_money_is_one_word(any_model, example):
    before, number, after = example.split("|")
    assert number in hancut.Segmenter(any_model).cut(before + number + after)


@pytest.mark.parametrize("example", in_both_scripts(UNCUT))
def test_a_whole_number_is_not_cut(any_model, example):
    before, number, after = example.split("|")
    cuts = accumulate(map(len, hancut.Segmenter(any_model).cut(before + number + after)))
    assert set(cuts).isdisjoint(range(len(before) + 1, len(before + number)))


@pytest.mark.parametrize("example", in_both_scripts(FREE))
def test_other_readings_are_not_glued(example):
    _, allowed, _ = inspect_lattice(hancut.Segmenter(), example.replace("|", ""))
    assert allowed[example.index("|")][B]


def spelled(number, figures, magnitudes):
    places = [*magnitudes[::-1], "万", *magnitudes[::-1], ""][-len(str(number)) :]
    text = ""
    for digit, place in zip(map(int, str(number)), places, strict=True):
        if digit:
            text += figures[digit] + place
        else:
            text = text.rstrip("零") + ("万" if place == "万" else "零")
    return text.rstrip("零")


def test_any_amount_is_one_word(any_model):
    draw, segmenter = random.Random(0), hancut.Segmenter(any_model)
    for _ in range(300):
        number = draw.randrange(20, 10 ** draw.randint(2, 8))
        decimal = f"{spelled(number, '零一二三四五六七八九', '十百千')}点{draw.choice('一二五九')}"
        for amount in decimal, spelled(number, "零壹贰叁肆伍陆柒捌玖", "拾佰仟"):
            assert amount in segmenter.cut(f"合计{amount}元")


@pytest.mark.parametrize("formula", FORMULAS.split())
def test_a_formula_is_one_word(any_model, formula):
    assert formula in hancut.Segmenter(any_model).cut(f"其中，{formula}，很多")


@pytest.mark.parametrize("formula", ["O₂", "H⁺", "m³", "Ca(OH)₂", "(NH₄)₂SO₄"])
def test_a_formula_is_parted_from_chinese(any_model, formula):
    assert formula in hancut.Segmenter(any_model).cut(f"含{formula}量")


def test_brackets_around_a_formula_or_before_a_footnote_stay_apart():
    assert hancut.cut("(CO₂)(SARS)¹") == ["(", "CO₂", ")", "(", "SARS", ")", "¹"]
