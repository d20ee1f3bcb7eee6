"""`hancut info`: shows a model's card and, for a counted HMM, its tables."""

import click

from hancut.cli._output import print_json, print_table
from hancut.model import Model
from hancut.tables import STATES, hmm_tables


@click.command()
@click.argument("name", metavar="[MODEL]", required=False)
@click.option("-m", "--model", default="default", metavar="MODEL", help="The same as the argument.")
@click.option("--json", "as_json", is_flag=True, help="Print the card as JSON.")
def command(name: str | None, model: str, as_json: bool) -> None:
    """Show where a model came from and how it scores."""
    opened = Model.load(name or model)
    card = opened.card
    if as_json:
        print_json(card)
        return
    rows = [[key, _describe(value)] for key, value in card.items() if value]
    print_table(["", ""], rows, labels=2)
    if card["method"] == "hmm":
        _print_tables(opened)


def _describe(value: object) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {item}" for key, item in value.items())
    if isinstance(value, list):
        separator = " " if all(isinstance(item, str) for item in value) else "\n"
        return separator.join(map(_describe, value))
    return str(value)


def _print_tables(model: Model) -> None:
    tables = hmm_tables(model)
    moves = {"start": tables.start} | dict(zip(STATES, tables.transitions, strict=True))
    print()
    print_table(
        ["Transitions", *STATES],
        ([name, *(f"{p:.4f}" for p in row)] for name, row in moves.items()),
    )
    print()
    likeliest = (
        "  ".join(f"{tables.characters[i]} {row[i]:.3f}" for i in (-row).argsort()[:8])
        for row in tables.emissions
    )
    print_table(["State", "Likeliest characters"], zip(STATES, likeliest, strict=True), labels=2)
