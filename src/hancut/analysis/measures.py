"""The rule for TIME and QUANTITY entities.

It reads folded text (simplified, narrow, lower case), and a match must be whole words. An
alternation takes the first choice that fits, so longer choices come first. `Rule` limits what the
expression may use.
"""

import re

from hancut.kernels.output.entities import Rule


def _any(words: str) -> str:
    listed = sorted(words.split(), key=len, reverse=True)
    openers = re.escape("".join(sorted({word[0] for word in listed})))
    return f"(?:(?=[{openers}])(?:{'|'.join(map(re.escape, listed))}))"


# Numbers. Their repeats never give back, so that an endless one takes linear time.
_UP_TO_NINE = "一二三四五六七八九"
_FIGURES = f"〇○零两{_UP_TO_NINE}壹贰叁叄肆伍陆柒捌玖"
_MAGNITUDES = "十百千万亿拾佰仟"
_DIGITS = r"[0-9]++(?:,[0-9]{3})*+(?:\.[0-9]++)?"
_IN_CHARACTERS = (
    rf"(?:[{_FIGURES}十拾廿卅]|(?:好?几|[数上参])[{_MAGNITUDES}]|[百千万](?=[多余]))"
    rf"(?:[{_FIGURES}十百万亿拾佰仟几参]|千(?![克米瓦卡伏]))*+(?:点[{_FIGURES}]++)?"
)
_SCALE = rf"(?: ?[多余]?[{_MAGNITUDES}]{{1,3}})?"
_NUMBER = rf"(?:{_DIGITS}(?:[万亿]{_DIGITS}){{0,2}}|{_IN_CHARACTERS}){_SCALE}[多余]?"
_TO = "(?: ?[-~〜–—至到] ?)"
_AMOUNT = rf"{_NUMBER}(?:%?{_TO}{_NUMBER})?"

# Quantities
_CURRENCY_SIGNS = "$¥€£￥￡"
_CURRENCY = _any("""
    元 圆 块 块钱 毛钱 角钱 分钱 元人民币 人民币 美元 美金 美分 欧元 英镑 日元 日圆 韩元 港元 港币
    澳元 加元 新元 台币 新台币 卢布 卢比 法郎 泰铢 两银子
""")
_UNIT = _any("""
    米 公里 千米 厘米 毫米 微米 纳米 公分 公尺 英里 英尺 英寸 海里 光年 里 丈 尺 寸 吋
    平方米 平米 平 平方 平方公里 平方千米 平方厘米 平方公尺 平方英尺 平方英里 公顷 亩 英亩 坪
    立方米 立方厘米 立方公尺 升 公升 毫升 加仑 克 公克 千克 毫克 微克 公斤 斤 吨 公吨 磅 盎司 克拉
    度 摄氏度 华氏度 ℃ ℉ °c °f ° 瓦 千瓦 兆瓦 千瓦时 伏 千伏 毫安 毫安时 赫兹 马力 分贝
    卡 千卡 大卡 焦耳 秒 秒钟 毫秒 分钟 分多钟 刻钟 小时 个小时 个钟头 个半小时 个多小时 天 昼夜
    个工作日 个交易日 周 星期 个星期 个礼拜 个月 个半月 个多月 年 个世纪 周年 岁 周岁
    倍 折 成 个百分点 个基点 % ‰ 公里/小时 米/秒
    mm cm m km cm² m² km² cm³ m³ mg g kg ml l cc ms s min h km/h m/s w kw kwh mah v kcal mmhg mmol/l
    hz khz mhz ghz kb mb gb tb
""")
_COUNTER = _any("""
    个 人 人次 名 位 户 家 所 次 场 届 项 件 起 例 种 类 批 份 只 头 匹 条 株 棵 朵 台 辆 架 艘 部
    座 栋 间 套 处 本 册 篇 页 张 封 首 集 枚 颗 粒 片 根 支 把 双 笔 股 票 桌 箱 包 袋 盒 瓶 罐 桶
    杯 碗 勺 汤匙 茶匙 大勺 小勺 滴 瓣 剂 架次 班次 台次 场次
""")
# A lone 一 is mostly an article, or part of a plain word.
_ARTICLE = rf"一(?!个(?:[月小钟半多星礼世百]|工作日))(?:{_COUNTER}|[度块成角圆里卡平升]|点一滴)"
_SOME_DAY = "(?<=[这那每某哪有同前后上下])一[天年周]"
# 5G is a network and 4S a dealer, unless a recipe weighs something.
_MODEL_NAME = "(?<![ 盐糖粉精油末各约入加放])[345]g(?! ?[盐糖])|[456]s"
_SMALL_CHANGE = rf"(?<=[元圆块])(?:[1-9{_FIGURES}][角毛])(?:[1-9{_FIGURES}]分)?"
_REMAINDER = (
    rf"{_SMALL_CHANGE}|(?<=[块米斤])[1-9{_UP_TO_NINE}]{{1,2}}(?!{_COUNTER}|{_UNIT})"
    rf"|(?<=时){_NUMBER}分钟?|(?<=[年岁])零?{_NUMBER}个月|(?<=[年岁天斤米])半"
    rf"|/(?:{_UNIT}|{_COUNTER}|月|日)"
)
_QUANTITY = "|".join(
    [
        rf"[{_CURRENCY_SIGNS}] ?{_AMOUNT}{_CURRENCY}?",
        rf"(?:[百千万]|{_NUMBER})分之(?:{_AMOUNT}|百)",
        "半(?:个月|年|个?小时|个世纪|公斤|斤)",
        rf"(?:零下|[摄华]氏){_AMOUNT} ?(?:摄氏度|度|℃)",
        rf"(?:{_DIGITS}|{_IN_CHARACTERS}(?<=点[{_UP_TO_NINE}]))(?:分(?!钟|贝|钱|多钟)|级)(?<![0-9]{{4}}级)",
        rf"{_NUMBER}日(?=[以之]?内)",
        rf"(?!{_ARTICLE}|{_SOME_DAY}|{_MODEL_NAME}){_AMOUNT} ?(?:{_CURRENCY}|{_UNIT}|{_COUNTER})"
        rf"(?:{_REMAINDER})?",
        rf"{_DIGITS}(?:[多余]?[万亿]{{1,2}}|(?<=[0-9]{{3}})点)",
    ]
)

# Dates
_SMALL = rf"(?:[0-3]?[0-9]|(?:[二三]?十|廿)[{_UP_TO_NINE}]?|[{_UP_TO_NINE}])"
_YEAR_NUMBER = rf"(?:1[0-9]{{3}}|2[01][0-9]{{2}}|[一二][〇○零{_UP_TO_NINE}]{{3}})"
_MONTH_NUMBER = rf"(?:1[0-2]|0?[1-9]|十[一二]?|[{_UP_TO_NINE}])"
_MONTH = rf"(?:{_MONTH_NUMBER}(?:{_TO}{_MONTH_NUMBER})?|[正腊元]) ?月份?"
_DAY = rf"(?:{_SMALL}(?:[日号]?{_TO}{_SMALL})? ?[日号]|初[{_UP_TO_NINE}十])"
_PART = f"(?:{_any('初 底 末 上旬 中旬 下旬 上半年 下半年 年初 年底 年末')}|[春夏秋冬][天季]?)"
_STAGE = "(?:[初末][期叶]?|[早中后晚][期叶])"
_QUARTER = "[第前]?[一二三四1-4]季度"
_ERA = _any("公元 公元前 西元 西元前 民国")
_NAMED_YEARS = "今年 去年 明年 前年 同年 次年 当年"
_YEAR = (
    rf"(?:{_YEAR_NUMBER}(?:{_TO}{_YEAR_NUMBER})? ?(?:财年|学年|年度?)(?!代)"
    rf"|{_ERA} ?{_NUMBER} ?年|{_any(_NAMED_YEARS)}|[0-9]{{2,3}} ?年(?:度|(?= ?{_MONTH}))"
    # A span of centuries is mostly round, so 107年 is a year, as Taiwan counts them.
    r"|(?:[0-9]{2}[1-9]|(?<=[自于至])[0-9]{3})年(?![前后来间的]))"
)
_NAMED_DAYS = """
    今天 昨天 明天 前天 后天 今日 昨日 明日 今晚 昨晚 明晚 今早 当天 当日 当晚 次日
    本周末 上周末 下周末 本周 上周 下周
"""
_WEEKDAY = "(?:[上下本这]个?)?(?:星期|礼拜|周)[一二三四五六日天]"
_DATE = "|".join(
    [
        rf"{_YEAR_NUMBER}[-/.](?:1[0-2]|0?[1-9])[-/.](?:3[01]|[12][0-9]|0?[1-9])",
        rf"(?:{_YEAR} ?)?(?:农历)?{_MONTH}(?: ?{_DAY}|{_PART})?",
        rf"{_YEAR}(?:{_QUARTER}|{_PART})?",
        rf"[本上下]个?月(?:{_DAY}|{_PART})?",
        rf"(?:(?:{_ERA} ?)?{_SMALL} ?|[上本]个?)世纪(?: ?{_NUMBER} ?年代)?{_STAGE}?",
        rf"{_NUMBER} ?年代{_STAGE}?",
        rf"[0-3]?[0-9](?:{_TO}[0-3]?[0-9])? ?日(?![以之]?内)",
        _QUARTER,
        _WEEKDAY,
        _any(_NAMED_DAYS),
    ]
)

# Times of day
_DAYTIMES = "凌晨 清晨 早晨 早上 上午 中午 下午 傍晚 晚上 晚间 夜间 夜里 深夜 半夜 午夜"
_DAYTIME = f"(?:{_any(_DAYTIMES)}|晚)"
_SIXTY = rf"(?:[0-5]?[0-9]|[二三四五]?十[{_UP_TO_NINE}]?|零?[{_UP_TO_NINE}])"
_HOUR_IN_DIGITS = "(?:2[0-4]|[01]?[0-9])"
_HOUR = rf"(?:{_HOUR_IN_DIGITS}|二?十[{_UP_TO_NINE}]?|[{_UP_TO_NINE}两零]) ?[点时]"
_MINUTES = rf"(?:半钟?|多钟?|[钟整许]|[一三]刻| ?{_SIXTY} ?分(?: ?{_SIXTY} ?秒)?许?)"
_CLOCK = rf"(?:{_HOUR_IN_DIGITS}:[0-5][0-9](?::[0-5][0-9]|分)?|{_HOUR}{_MINUTES})"
# Only a day or a part of one makes 三点 a time, and 一点 is more often "a little".
_A_LITTLE = "(?<![晨午夜里])一[点时]|一点[也都儿点]"
_BARE_HOUR = rf"(?!{_A_LITTLE}){_HOUR}(?:[0-5][0-9]|[二三四五]?十五?)?"
_TIME = "|".join(
    [
        rf"(?:{_DATE})(?: ?{_WEEKDAY})?(?: ?{_DAYTIME})?(?: ?(?:{_CLOCK}|{_BARE_HOUR}))?",
        rf"{_DAYTIME} ?(?:{_CLOCK}|{_BARE_HOUR})",
        _CLOCK,
        rf"{_HOUR_IN_DIGITS} ?[点时]",
    ]
)

# Most numbers are no time, and most words that start as a time does are none: fail those quickly.
_NUMERALS = f"0123456789{_FIGURES}{_MAGNITUDES}廿卅"
_TIME_WORDS = f"""
    {_NAMED_YEARS} {_NAMED_DAYS} {_DAYTIMES} 晚 公元 西元 民国 农历 正月 腊月 元月
    星期 礼拜 周 第 前
    上个 下个 本个 这个 上月 下月 本月 上世 本世 上星 下星 本星 这星 上礼 下礼 这礼 这周
"""
_MAY_BE_TIME = rf"(?=[{_NUMERALS}]++ ?[-/.:~〜–—至到年月日点时世季财学]|{_any(_TIME_WORDS)})"
_QUANTITY_WORDS = "几 好几 数 上十 上百 上千 上万 上亿 参 半 摄氏 华氏"
_MAY_BE_QUANTITY = rf"(?=[{_NUMERALS}{_CURRENCY_SIGNS}]|{_any(_QUANTITY_WORDS)})"
_NO_ORDINAL = "(?<![第0-9])"

MEASURES = Rule(
    re.compile(
        f"{_NO_ORDINAL}(?:{_MAY_BE_TIME}(?P<TIME>{_TIME})"
        f"|{_MAY_BE_QUANTITY}(?P<QUANTITY>{_QUANTITY}))"
    ),
    _NUMERALS
    + _CURRENCY_SIGNS
    + "".join(word[0] for word in f"{_TIME_WORDS} {_QUANTITY_WORDS}".split()),
)
