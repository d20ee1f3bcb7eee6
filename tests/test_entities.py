import re

import pytest

import hancut
from hancut import Entity, HancutError, Segmenter

TIMES = """
    <2026年3月5日>开会 生于<1993年> <二〇二三年五月一日>起施行 <去年12月>以来 <明年3月底>前
    <5月初>曾说 记者<16日>获悉 <3日上午>离开 <2024-01-02>到期 <2018至2020年>期间 <3至5月>多雨
    <2022年四季度>财报 <周五下午三点半>见 <晚上7点多>还排队 <凌晨一点>睡 <早上6:30>起床
    在<12:30>吃饭 <下午三点二十>出发 <上世纪八十年代>流行 <19世纪>的人 於<102年6月18日>約談
    自<107年>起 <星期六>休息 <农历正月初五>开市 <今天>一点也不冷 <２０２６年３月５日>
"""
QUANTITIES = """
    重<12.5公斤> 预算<三百万元> 花了<$1,299.50> 增长<12.16%> 达<百分之七点八> 约<三分之一>
    烤<15-20分钟> <6萬至30萬元>罰鍰 經費<2億8,450萬元> <186.9万余元> 单价<20元/平方米> 加入<15g>冰糖
    面积<50m²> 气温<零下五度> 用了<1小时30分钟> 等了<一个半小时> 怀上<四个多月> 在<30日>内
    已有<5000年>历史 新增<990位> 只有<两个> 评分<4.5分> 发生<7.5级>地震 提高<1.86个百分点>
    超过<22.5亿> 连续<8年>值班 罚款<捌佰陆拾元> 重<三十五千克> 身高<一点七五米>
"""
NEITHER = """
    晚一点再来 一点都不羡慕 有三点建议 一点一滴 十分感谢 千万不要 万一下雨 一块广告牌 一个人
    一度中断 第一天开业 第3条 每一天 5G网络 这家4S店 地铁10号线 电话010-64040520 一时糊涂 一路平安
"""


def measures(text, segmenter=hancut):
    return [(e.text, e.label) for e in segmenter.entities(text) if e.label in ("TIME", "QUANTITY")]


@pytest.mark.parametrize(
    ("example", "label"),
    [
        (example, label)
        for label, examples in {"TIME": TIMES, "QUANTITY": QUANTITIES, None: NEITHER}.items()
        for example in examples.split()
    ],
)
def test_times_and_quantities(example, label):
    expected = [(text, label) for text in re.findall("<(.*)>", example)]
    assert measures(re.sub("[<>]", "", example)) == expected


def test_a_measure_may_hold_spaces_but_no_line_break():
    assert measures("2016 年 3 月，面粉 300 g") == [("2016 年 3 月", "TIME"), ("300 g", "QUANTITY")]
    assert measures("300\n公斤") == []


def test_names_are_whole_spans_in_either_script():
    assert hancut.entities("王小明在北京大学读书") == [
        Entity("王小明", 0, 3, "PER"),
        Entity("北京大学", 4, 8, "ORG"),
    ]
    assert [e[1:] for e in hancut.entities("他從臺北飛往德國")] == [(2, 4, "LOC"), (6, 8, "LOC")]


@pytest.mark.parametrize("coarse", [False, True])
@pytest.mark.parametrize(
    ("tag", "label"), [("nr", "PER"), ("ns", "LOC"), ("nt", "ORG"), ("ORG", "ORG")]
)
def test_a_user_word_or_a_match_with_a_names_tag_is_that_entity(coarse, tag, label):
    segmenter = Segmenter(user_words={"三只松鼠": tag}, coarse=coarse)
    segmenter.add_pattern("@[a-z]+", tag)
    found = segmenter.entities("我喜欢三只松鼠和@lily")
    assert [(e.text, e.label) for e in found] == [("三只松鼠", label), ("@lily", label)]


def test_a_user_word_with_another_tag_is_no_name():
    assert Segmenter(user_words={"北京": "n"}).entities("我爱北京") == []


def test_a_model_without_entities_says_so(small_model):
    for model in small_model, "hmm":
        with pytest.raises(HancutError, match="no entities: use the default model"):
            Segmenter(model).entities("北京")
