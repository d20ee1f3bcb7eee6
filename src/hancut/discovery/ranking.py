"""Runs the passes, and makes one list of what they find."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np

from hancut.discovery.candidates import nominate
from hancut.discovery.hosts import find_hosts
from hancut.discovery.judging import judge
from hancut.discovery.names import label
from hancut.discovery.reading import Reading, read
from hancut.discovery.survey import Evidence, Measures, survey
from hancut.errors import HancutError
from hancut.files.raw import RawText, read_raw
from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.output.reading import holds_user_entry
from hancut.kernels.tag.conventions import NAME_TAGS
from hancut.threads import usable_cores

_MOSTLY = 0.75


class NewWord(NamedTuple):
    word: str
    occurrences: int
    example: str
    score: float
    """Between 0 and 1: how much the string behaves like a word."""
    tag: str | None = None
    """That of a name: nr, ns, nt, or a label of the user's own model."""


def discover(
    segmenter: Decoder,
    raw: RawText,
    *,
    min_count: int = 2,
    encoding: str | None = None,
    threads: int | None = None,
) -> list[NewWord]:
    """The repeated names and terms of `raw` that the segmenter lacks or mistakes, best first."""
    found = find_words(segmenter, read_raw(raw, encoding), min_count, threads)
    return [new for new in found if new.occurrences >= min_count]


def find_words(
    segmenter: Decoder, texts: Iterable[str], min_count: int, threads: int | None
) -> list[NewWord]:
    """The words worth adding, then any longer ones, however rare, that they would break."""
    if threads is not None and threads < 1:
        raise HancutError(f"threads must be at least 1, not {threads}")
    model = segmenter.model
    with read(segmenter, texts, threads or usable_cores()) as reading:
        evidence = survey(reading, nominate(reading), len(model.labels))
        verdicts = judge(segmenter, evidence)
        row_of = {
            evidence.strings[row]: row
            for row in verdicts.rows
            if evidence.counts[row] >= min_count
            and not holds_user_entry(segmenter, evidence.strings[row])
        }
        people = {word for word, row in row_of.items() if verdicts.is_person[row]}
        counts = {word: int(evidence.counts[row]) for word, row in row_of.items()}
        counts = _without_fragments(_without_overruns(counts, people))
        hosts = find_hosts(model, reading, counts)
        words = [word for word in counts if hosts[word].total() < _MOSTLY * counts[word]]
        found = _records(segmenter, reading, evidence, verdicts.scores, [row_of[w] for w in words])
        longer = {host for word in words for host in hosts[word]}.difference(words)
        return found + _worth_keeping(segmenter, reading, longer)


def _without_overruns(counts: Mapping[str, int], people: Container[str]) -> dict[str, int]:
    """Drop 宝钗笑, where 宝钗 is a person and far commoner."""
    return {
        word: count
        for word, count in counts.items()
        if not (word[:-1] in people and counts[word[:-1]] >= 4 * count)
    }


def _without_fragments(counts: Mapping[str, int]) -> dict[str, int]:
    """Drop each word that occurs mostly inside longer ones of the list."""
    inside: Counter[str] = Counter()
    for word, count in counts.items():
        for start, end in combinations(range(len(word) + 1), 2):
            if (part := word[start:end]) != word and part in counts:
                inside[part] += count
    return {word: count for word, count in counts.items() if inside[word] < _MOSTLY * count}


def _worth_keeping(segmenter: Decoder, reading: Reading, hosts: Iterable[str]) -> list[NewWord]:
    """A string that the model joins only now and then must not become a word everywhere."""
    strings = sorted(host for host in hosts if not holds_user_entry(segmenter, host))
    if not strings:
        return []
    evidence = survey(reading, strings, len(segmenter.model.labels))
    shares = evidence.units / evidence.counts
    rows = np.flatnonzero((shares >= 0.5) & (evidence.overrides == 0))
    rows = rows[np.argsort(-evidence.counts[rows], kind="stable")]
    return _records(segmenter, reading, evidence, shares, rows.tolist())


def _records(
    segmenter: Decoder, reading: Reading, evidence: Evidence, scores: Measures, rows: Iterable[int]
) -> list[NewWord]:
    tags = {number: NAME_TAGS.get(name, name) for number, name in enumerate(segmenter.model.labels)}
    labels, found = label(segmenter, evidence)[0], []
    for row in rows:
        word, example = reading.quote(int(evidence.example[row]), int(evidence.lengths[row]))
        count, score = int(evidence.counts[row]), float(scores[row])
        found.append(NewWord(word, count, example, score, tags.get(int(labels[row]))))
    return found
