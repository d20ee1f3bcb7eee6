"""Options that several commands share."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from hancut import Segmenter

_Function = TypeVar("_Function", bound=Callable[..., Any])

model_option = click.option(
    "-m",
    "--model",
    default="default",
    metavar="MODEL",
    help="A model file, or a bundled model: default or hmm.",
)
user_words_option = click.option(
    "-u",
    "--user-words",
    multiple=True,
    type=click.Path(),
    metavar="FILE",
    help="A list of words to keep whole. May be repeated.",
)
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    help="The encoding of the input, such as utf-8, gbk or big5. Recognised by default.",
)
output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True),
    help="Write to this file instead of standard output.",
)


def segmenter_options(function: _Function) -> _Function:
    """Add `model` and `user_words`, the arguments of `load_segmenter`."""
    return model_option(user_words_option(function))


def load_segmenter(model: str, user_words: Sequence[str]) -> "Segmenter":
    from hancut import Segmenter

    return Segmenter(model, user_words=[Path(path) for path in user_words])


def corpus_files(arguments: Sequence[str]) -> list[str | Path]:
    """The files named, or else standard input, in a form that cannot be taken for sentences."""
    return [name if name == "-" else Path(name) for name in arguments or ["-"]]


def format_option(
    flag: str = "--format", subject: str = "the corpus"
) -> Callable[[_Function], _Function]:
    """An option that names a corpus format."""
    from hancut.corpus import FORMATS

    return click.option(
        flag,
        type=click.Choice(FORMATS, case_sensitive=False),
        metavar="FORMAT",
        help=f"The format of {subject}: {', '.join(FORMATS)}. Recognised by default.",
    )


def typed_text(argument: str) -> str:
    """A click type for text given on the command line, which arrives as raw bytes under LANG=C."""
    if sys.getfilesystemencoding() == "ascii":
        return argument.encode("utf-8", "surrogateescape").decode("utf-8", "surrogateescape")
    return argument
