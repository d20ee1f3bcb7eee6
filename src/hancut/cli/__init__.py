"""The `hancut` command.

Each subcommand is the `command` of the module of its name, which is imported only to run it.
Modules whose names start with an underscore hold what several commands share.
"""

from importlib import import_module

import click

from hancut.cli._errors import PlainCommand

_SUMMARIES = {
    "cut": "Cut text into words.",
    "tag": "Cut text into words and tag them.",
    "tokenize": "Give words with their offsets, as JSON Lines.",
    "entities": "Find people, places, organisations, times and quantities.",
    "count": "Count the terms of texts, or of each group of a table's rows.",
    "keywords": "Find the keywords of each document.",
    "explain": "Show why a sentence is cut as it is.",
    "discover": "Find new words in unlabelled text.",
    "uncertain": "List the least certain sentences, to correct and train on.",
    "train": "Train a model on a corpus of words or of entities.",
    "evaluate": "Score a model's words or entities against a corpus.",
    "convert": "Convert a corpus to another format, or split it.",
    "info": "Show where a model came from and how it scores.",
}


class _Commands(PlainCommand, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _SUMMARIES:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        command.name = cmd_name
        # click keeps a command's help option, even one that was made outside this group.
        command.context_settings.update(self.context_settings)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_SUMMARIES.items()))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="hancut", prog_name="hancut")
def main() -> None:
    """Cut Chinese text into words and tag them."""
