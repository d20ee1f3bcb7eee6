"""Parses `word [count] [tag]` and its kin, in which the word may itself hold spaces."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from hancut.errors import HancutError
from hancut.files.tagnames import is_common_tag, is_surely_tag
from hancut.problems import Problems, excerpt
from hancut.wordlist.entries import TAG, Entry, count_and_tag, parse_count

InDoubt = Literal["ask", "fields", "word"]
"""How to take `Windows 11`: by the other lines or else an error, as word and count, as one word."""

# From here on come Han, kana and Hangul, after which a space is rarely part of a word.
_FIRST_CJK = "\u2e80"
_HAN = "[\u3400-\u9fff]"
# The plainest shapes are told at once, since a list may have a million lines.
_PLAIN = re.compile(rf"(\w*+(?<={_HAN}))(?: ([0-9]++))?+(?: ([a-z]++))?+").fullmatch
_QUOTED = re.compile(r'"((?:[^"]|"")++)"(?=\s|$)')
_CELL_SEPARATOR = re.compile(r"\t|(?<!\d)[,;，；]|[,;，；](?!\d)")
# Patterns with Han are slow to compile, so these wait for their first use.
_LIST_MARK = rf"^(?:[(（]?\d{{1,4}}[.．、)）](?:\s+|(?={_HAN}))|[-*•]\s+(?=\w))"
_TAG_FIRST = re.compile(r"(.{1,1000}?)\s+([A-Za-z]\w*)\s+(\d+)(?:\s+[A-Za-z]\w*\s+\d+)*")
_SLASHED_TAG = rf"(?<={_HAN})/([a-z]+\d?|[A-Z]+)(?=(?:\s+\d+)?$)"
_TWO_NUMBERS = rf"{_HAN}\s+[\d.]+$"
# What people type to make a word win, and nobody calls a product.
_ROUND_COUNT = re.compile(r"0|10{2,}|9{3,}|\d+0{4}")
_SEVERAL_WORDS = (
    rf"{_HAN}\s*[、,，;；|/:：=]\s*(?=\w)|(?:{_HAN}|^\d+)\s[\s\d.]*(?={_HAN})|(?:\s+\S+){{6}}"
)


def parse_lines(
    numbered: Iterable[tuple[int, str]], in_doubt: InDoubt, problems: Problems, is_headed: bool
) -> Iterator[Entry]:
    """Yield the entries, and then refuse a list that does not keep to one reading."""
    doubts: list[tuple[int, str, str, bool]] = []
    crowded: list[tuple[int, str]] = []
    total, has_uncounted, has_untagged = 0, False, False
    for number, line in numbered:
        if line.isalnum():
            has_uncounted = has_untagged = True
            total += 1
            yield number, line, "", ""
            continue
        if plain := _PLAIN(line):
            word, count, tag = plain.groups("")
        elif line := re.sub(_LIST_MARK, "", line.replace("\xa0", " ").strip()):
            word, count, tag, is_clear = _parse_line(line)
            is_marked_off = line[0] == '"' or "\t" in line
            is_checked = in_doubt != "fields" and not is_marked_off
            if count and is_checked and re.search(_TWO_NUMBERS, word):
                raise _unclear(problems.source, number, line, "has two numbers after the word")
            if not is_clear and in_doubt == "word":
                word, count, tag = line, "", ""
            if not (is_marked_off or is_headed) and re.search(_SEVERAL_WORDS, word):
                crowded.append((number, word))
            if not is_clear and in_doubt == "ask":
                doubts.append((number, line, word, bool(count)))
                yield number, word, count, tag
                continue
        else:
            continue
        total += 1
        has_uncounted, has_untagged = has_uncounted or not count, has_untagged or not tag
        yield number, word, count, tag
    if 2 * len(crowded) > total + len(doubts) and in_doubt != "fields":
        raise _unclear(problems.source, *crowded[0], "seems to be more than one word")
    for number, word in crowded:
        if " " in word or len(re.findall(_SEVERAL_WORDS, word)) > 1:
            problems.add(number, word, "is kept as one word; if it is one, put it in quotes")
    for number, line, word, has_count in doubts:
        # A doubtful count or tag is real if every clear line has one too.
        if not total or (has_uncounted if has_count else has_untagged):
            reading = f"{excerpt(word)} and a {'count' if has_count else 'tag'}"
            raise _unclear(problems.source, number, line, f"could be one word, or {reading}")


def _unclear(name: str, number: int, line: str, fault: str) -> HancutError:
    return HancutError(
        f"{name}, line {number}: {excerpt(line)} {fault}. Give each word a line of its own, and put"
        " the word in double quotes, or a tab between it and its count or tag"
    )


def _parse_line(line: str) -> tuple[str, str, str, bool]:
    """The word, count and tag, and whether they are clear, unlike `Windows 11` or `plan b`."""
    if quoted := _QUOTED.match(line):
        word, cells = quoted[1].replace('""', '"').strip(), line[quoted.end() :].split()
    else:
        word, *cells = map(str.strip, _CELL_SEPARATOR.split(line))
        cells = list(filter(None, cells))
    # After a comma, only a count makes a tag of what could be the rest of the word: 你好, world.
    is_field = quoted or "\t" in line or any(is_common_tag(c) or c.isdecimal() for c in cells)
    if word and is_field and (fields := count_and_tag(word, cells)):
        return word, *fields, True
    if (slashed := re.search(_SLASHED_TAG, line)) and is_common_tag(tag := slashed[1].rstrip("12")):
        word, count = line[: slashed.start()], line[slashed.end() :].strip()
        return word, count, slashed[1], is_surely_tag(tag)  # not so in 元/t
    if tag_first := _TAG_FIRST.fullmatch(line):
        word, tag, count = tag_first.groups()
        if is_surely_tag(tag) or (word[-1] > _FIRST_CJK and tag[0].islower()):
            return word, count, tag, is_common_tag(tag) or bool(_ROUND_COUNT.fullmatch(count))
    return _fields_at_end(line)


def _fields_at_end(line: str) -> tuple[str, str, str, bool]:
    word, count, tag = line, "", ""
    head, last = _split_last(word)
    if head and _ends_in_tag(head, last):
        word, tag = head, last
        head, last = _split_last(word)
    if head and parse_count(last) is not None:
        word, count = head, last
    if word == line or word[-1] > _FIRST_CJK:
        return word, count, tag, True
    if count and tag:
        return word, count, tag, is_common_tag(tag.lower()) or is_common_tag(tag)
    return word, count, tag, bool(_ROUND_COUNT.fullmatch(count)) or is_surely_tag(tag)


def _split_last(text: str) -> tuple[str, str]:
    parts = text.rsplit(None, 1)
    return (parts[0], parts[1]) if len(parts) == 2 else ("", text)


def _ends_in_tag(head: str, last: str) -> bool:
    if is_surely_tag(last) or not TAG.fullmatch(last):
        return is_common_tag(last) or is_surely_tag(last)
    before, previous = _split_last(head)
    if before and parse_count(previous) is not None:
        # 小米 14 Pro is a name; tags are of one case.
        return last.islower() or (last.isupper() and before[-1] > _FIRST_CJK)
    if head[-1] > _FIRST_CJK:
        return last.islower()
    return len(last) == 1 and is_common_tag(last)
