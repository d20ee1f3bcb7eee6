"""`hancut info`: shows a model's card and, for a counted HMM, its tables."""

from typing import Any

import click

from hancut.cli._options import refuse_unused
from hancut.cli._output import print_json, print_table
from hancut.model import Model
from hancut.states import STATES
from hancut.tables import hmm_tables

_LONGEST_SETTING = 200  # characters
_ONLY_IN_JSON = ("files", "model_labelled")  # The first is for the recipe; "use" tells the second.


@click.command()
@click.argument("name", metavar="[MODEL]", required=False)
@click.option("-m", "--model", default="default", metavar="MODEL", help="The same as the argument.")
@click.option("--json", "as_json", is_flag=True, help="Print the whole card as JSON.")
def command(name: str | None, model: str, as_json: bool) -> None:
    """Show where a model came from and how it scores."""
    if name is not None:
        refuse_unused(["model"], "after MODEL")
    opened = Model.load(name or model)
    card: dict[str, Any] = {"format_version": opened.format_version} | opened.card
    card |= {"labels": list(opened.labels), "coarse_words": opened.has_coarse_words}
    if as_json:
        print_json(card)
        return
    card |= {"labels": card["labels"] or "none", "coarse_words": _describe(card["coarse_words"])}
    card["settings"] = {key: _shortened(value) for key, value in card["settings"].items()}
    rows = [[key, _describe(value)] for key, value in card.items() if value and key != "sources"]
    print_table(["", ""], rows, labels=2)
    if isinstance(sources := card.get("sources"), list) and sources:
        print()
        print_table(["Source", "Details"], map(_source_row, sources), labels=2)
    if card["method"] == "hmm":
        _print_tables(opened)


def _describe(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return "; ".join(f"{key}: {_describe(item)}" for key, item in value.items())
    return " ".join(map(_describe, value)) if isinstance(value, list) else str(value)


def _shortened(setting: object) -> str:
    """Some settings are whole tables of characters."""
    shown = _describe(setting)
    return shown if len(shown) <= _LONGEST_SETTING else f"{shown[:10]}... (see --json)"


def _source_row(source: object) -> list[str]:
    """A source's first field names it."""
    if not isinstance(source, dict) or not source:
        return [_describe(source), ""]
    (_, name), *fields = source.items()
    shown = (f"{key}: {_describe(value)}" for key, value in fields if key not in _ONLY_IN_JSON)
    return [_describe(name), "\n".join(shown)]


def _print_tables(model: Model) -> None:
    tables = hmm_tables(model)
    moves = {"start": tables.start} | dict(zip(STATES, tables.transitions, strict=True))
    print()
    print_table(
        ["Transitions", *STATES],
        ([name, *(f"{p:.3f}" for p in row)] for name, row in moves.items()),
    )
    print()
    likeliest = (
        "  ".join(f"{tables.characters[i]} {row[i]:.3f}" for i in (-row).argsort()[:6])
        for row in tables.emissions
    )
    heading = "Likeliest characters (0 is any digit, and A any letter)"
    print_table(["State", heading], zip(STATES, likeliest, strict=True), labels=2)
