"""The page of `hancut count --html`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from hancut.analysis.contexts import Context, Sample
from hancut.analysis.keyness import SIGNIFICANT, KeyTerm
from hancut.reports import cloud
from hancut.reports.pages import render
from hancut.reports.text import printable

MOST_TERMS = 80
MOST_GROUPS = 20
TERMS_A_GROUP = 10
CONTEXTS_A_TERM = 6


class Group(NamedTuple):
    number: int
    """In the sample."""
    name: str
    terms: Sequence[KeyTerm]


class _Bar(NamedTuple):
    word: str
    share: float
    """Of the longest bar."""
    figures: list[str]
    contexts: list[Context]
    is_faint: bool = False


def counts_page(
    title: str, counts: Counter[str], sample: Sample, by: str | None, groups: Sequence[Group]
) -> str:
    """`counts` is of all the groups together, with the commonest first."""
    commonest = list(islice(counts.items(), MOST_TERMS))
    sizes = {group.number: sum(term.here for term in group.terms) for group in groups}
    largest = sorted(sizes, key=sizes.__getitem__, reverse=True)[:MOST_GROUPS]
    return render(
        "counts.html",
        title=title,
        total=counts.total(),
        distinct=len(counts),
        cloud=cloud.lay_out([(printable(word), n) for word, n in commonest]),
        cloud_size=(cloud.WIDTH, cloud.HEIGHT),
        bars=[
            _Bar(word, n / commonest[0][1], [f"{n:,}"], sample.contexts(word, CONTEXTS_A_TERM))
            for word, n in commonest
        ],
        by=by,
        group_count=len(groups),
        groups=_sections([group for group in groups if group.number in largest], sizes, sample),
        significant=SIGNIFICANT,
    )


def _sections(
    groups: Sequence[Group], sizes: Mapping[int, int], sample: Sample
) -> list[tuple[str, int, list[_Bar]]]:
    highest = max((group.terms[0].keyness for group in groups if group.terms), default=0)
    sections = []
    for number, name, terms in groups:
        bars = [
            _Bar(
                word,
                keyness / highest,
                [f"{keyness:,.1f}", f"{here:,}", f"{elsewhere:,}"],
                sample.contexts(word, CONTEXTS_A_TERM, number),
                keyness < SIGNIFICANT,
            )
            for word, here, elsewhere, keyness in terms[:TERMS_A_GROUP]
            if keyness > 0
        ]
        sections.append((name, sizes[number], bars))
    return sections
