"""The rule for TIME and QUANTITY entities. It reads folded text: simplified, narrow, lower case."""

import re

from hancut.kernels.output.entities import Rule


def _any(words: str) -> str:
    """Longest first, since an alternation takes the first that fits."""
    return f"(?:{'|'.join(sorted(map(re.escape, words.split()), key=len, reverse=True))})"


_FIGURES = "〇○零一二两三四五六七八九壹贰叁肆伍陆柒捌玖"
_MAGNITUDES = "十百千万亿拾佰仟"
_DIGITS = r"\d+(?:,\d{3})*(?:\.\d+)?"
_IN_CHARACTERS = (
    rf"(?:[{_FIGURES}十拾廿]|[几数上][十百千万亿]|[百千万](?=[多余]))"
    rf"[{_FIGURES}{_MAGNITUDES}几]*(?:点[{_FIGURES}]+)?"
)
_NUMBER = rf"(?:{_DIGITS}|{_IN_CHARACTERS})(?: ?[多余]?[{_MAGNITUDES}]+)?[多余]?"
_AMOUNT = rf"{_NUMBER}(?:%?[-~—至到]{_NUMBER})?"

_CURRENCIES = _any("""
    元 圆 块 块钱 毛钱 角钱 分钱 元人民币 人民币 美元 美金 美分 欧元 英镑 日元 日圆 韩元 港元 港币 澳元 加元 新元
    台币 新台币 卢布 卢比 法郎 泰铢 两银子
""")
_UNITS = _any("""
    米 公里 千米 厘米 毫米 微米 纳米 公分 公尺 英里 英尺 英寸 海里 光年 里 丈 尺 寸
    平方米 平米 平方公里 平方千米 平方厘米 平方公尺 平方英尺 平方英里 公顷 亩 英亩 坪
    立方米 立方厘米 立方公尺 升 公升 毫升 加仑 克 公克 千克 毫克 微克 公斤 斤 吨 公吨 磅 盎司 克拉
    度 摄氏度 华氏度 ℃ ℉ °c °f ° 瓦 千瓦 兆瓦 千瓦时 伏 千伏 毫安 毫安时 赫兹 马力 分贝 卡 千卡 大卡 焦耳
    秒 秒钟 毫秒 分钟 小时 个小时 个钟头 个半小时 天 周 个星期 星期 个月 个半月 个多月 个多小时 年 年半 个世纪 周年 岁 周岁
    倍 折 成 个百分点 % ‰ 公里/小时 米/秒
    mm cm m km m² m³ km² cm² mg g kg ml l ms s min h km/h w kw kwh mah v hz khz mhz ghz kb mb gb tb
""")
# These read as a number and a unit, but are far more often plain words.
_NO_QUANTITY = _any("一度 一块 一成 一角 一圆 一里 一卡")

_YEAR = rf"(?:\d{{4}}|[{_FIGURES}]{{4}}) ?年度?"
_SMALL = r"(?:[0-3]?\d|[二三]?十[一二三四五六七八九]?|廿[一二三四五六七八九]?|[一二三四五六七八九])"
_MONTH = r"(?:1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九正腊元]) ?月份?"
_DAY = rf"(?:{_SMALL} ?[日号]|初[一二三四五六七八九十])"
_PART = _any("初 底 末 中 上旬 中旬 下旬 上半年 下半年 春 夏 秋 冬 春季 夏季 秋季 冬季")
_QUARTER = "第?[一二三四1-4]季度"
_NAMED_YEAR = _any("今年 去年 明年 前年 同年 次年 当年")
_ERA = _any("公元 公元前 西元 西元前 民国")
_NAMED_DAY = _any("今天 昨天 明天 前天 后天 今日 昨日 明日 今晚 昨晚 明晚 今早 当天 当日 当晚 次日")
_WEEKDAY = "[上下本这]?(?:星期|礼拜|周)[一二三四五六日天]"
_DAYTIME = _any("凌晨 清晨 早晨 早上 上午 中午 下午 傍晚 晚上 晚间 夜间 深夜 午夜 晚")
_SIXTY = r"(?:[0-5]?\d|[二三四五]?十[一二三四五六七八九]?|零?[一二三四五六七八九])"
_HOUR = rf"(?:{_SMALL}|两|零) ?[点时]"
_MINUTES = rf"(?:钟|半|整|许|多|[一三]刻| ?{_SIXTY} ?分(?: ?{_SIXTY} ?秒)?许?)"
_DIGITAL = r"(?:[01]?\d|2[0-4]):[0-5]\d(?::[0-5]\d)?"

_YEARS = rf"(?:{_ERA} ?{_NUMBER} ?年|{_YEAR}|{_NAMED_YEAR}|\d{{2,3}}年(?={_MONTH}))"
_DATE = "|".join(
    [
        r"\d{4}[-/.](?:1[0-2]|0?[1-9])[-/.](?:3[01]|[12]\d|0?[1-9])",
        rf"(?:{_YEARS} ?|农历)?{_MONTH}(?: ?{_DAY}(?:[-~—至到]{_DAY})?|{_PART})?",
        rf"{_YEARS}(?:{_QUARTER}|{_PART})?",
        rf"[本上下]个?月(?:{_DAY}|{_PART})?",
        rf"(?:{_ERA}? ?{_SMALL} ?世纪|上个?世纪)(?: ?{_NUMBER} ?年代)?(?:{_PART}[期叶]?)?",
        rf"{_NUMBER} ?年代(?:{_PART}期?)?",
        r"[0-3]?\d ?日",
        _NAMED_DAY,
        _WEEKDAY,
    ]
)
# Without a date or a part of the day before it, 三点 may as well be three points.
_CLOCK = rf"{_DIGITAL}|{_HOUR}{_MINUTES}"
_TIME = (
    rf"(?:{_DATE})(?: ?{_WEEKDAY})?(?: ?{_DAYTIME})?(?: ?(?:{_CLOCK}|{_HOUR}))?"
    rf"|{_DAYTIME} ?(?:{_CLOCK}|{_HOUR})|{_CLOCK}|[0-2]?\d ?[点时]"
)
_QUANTITY = (
    rf"[$¥€£￥￡] ?{_AMOUNT}{_CURRENCIES}?|{_NUMBER}分之{_NUMBER}|[百千万]分之(?:{_NUMBER}|百)"
    rf"|半(?:个月|年|个小时|小时|公斤|斤)|(?!{_NO_QUANTITY}){_AMOUNT} ?(?:{_CURRENCIES}|{_UNITS})"
)
_OPENERS = (
    f"0123456789$¥€£￥￡{_FIGURES}{_MAGNITUDES}廿几数半正腊元农"
    "今去明前同次当公西民昨后上下本这星礼周凌清早中傍晚夜深午"
)

MEASURES = Rule(
    re.compile(rf"(?<![第\d])(?:(?P<TIME>{_TIME})|(?P<QUANTITY>{_QUANTITY}))"), _OPENERS
)
