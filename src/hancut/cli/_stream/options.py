"""The options of the streaming commands. `run` takes them all."""

from collections.abc import Callable

import click

from hancut.cli._options import cutting_options, output_option, typed_text
from hancut.cli._texts import text_options

_Command = Callable[..., None]


def delimiter_option(default: str = " ") -> Callable[[_Command], _Command]:
    return click.option(
        "-d",
        "--delimiter",
        default=default,
        type=lambda argument: typed_text(argument).replace("\\t", "\t"),
        metavar="TEXT",
        help=f'What goes between results; \\t is a tab.  [default: "{default}"]',
    )


search_option = click.option(
    "--search", is_flag=True, help="Put before each word the known words inside it."
)


def filter_options(command: _Command) -> _Command:
    click.option(
        "--stop-words",
        metavar="FILE",
        help='Drop the words of this file, or of the bundled list "default", and punctuation.',
    )(command)
    click.option("--no-punctuation", is_flag=True, help="Drop punctuation and symbols.")(command)
    return command


def stream_options(new_column: str, size: str | None = "fine") -> Callable[[_Command], _Command]:
    into = click.option(
        "--into",
        default=new_column,
        show_default=True,
        type=typed_text,
        metavar="NAME",
        help="The name of the column that --column adds.",
    )
    threads = click.option(
        "-j",
        "--threads",
        type=click.IntRange(1, 1024),
        metavar="N",
        help="How many cores to use.  [default: all]",
    )
    return lambda run: text_options(output_option(cutting_options(size)(into(threads(run)))))
