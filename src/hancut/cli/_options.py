"""Options that several commands share."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any, Protocol, TypeVar

import click

from hancut.files.encoding import UnknownEncodingError
from hancut.model import Model
from hancut.segmenter import Segmenter

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Result = TypeVar("_Result")
_Command = Callable[..., None]


def typed_text(argument: str) -> str:
    """Read as UTF-8 the raw bytes that arguments and file names hold under LANG=C."""
    return re.sub(
        "[\udc80-\udcff]+",
        lambda raw: raw[0].encode(errors="surrogateescape").decode(errors="surrogateescape"),
        argument,
    )


def _file_or_none(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    """The callback of an output that is None for standard output, which must not be replaced."""
    return None if name in ("-", "/dev/stdout") else name


def named_file(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    """The callback of an output that cannot go to standard output."""
    if name in ("", "-", "/dev/stdout"):
        raise click.BadParameter("this needs the name of a file")
    return name


_model_option = click.option(
    "-m",
    "--model",
    default="default",
    metavar="MODEL",
    help="A model file, or a bundled model: default or hmm.",
)
_user_words_option = click.option(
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
    help="The encoding of the input, such as gbk or big5. By default a file's is recognised, and a"
    " pipe is UTF-8.",
)
output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True),
    callback=_file_or_none,
    help="Write to this file instead of standard output.",
)


class _Input(Protocol):
    def rereadable(self) -> Iterable[str]: ...


@dataclass(frozen=True)
class Cutting:
    """How a command was asked to cut."""

    model: str
    user_words: Sequence[str] = ()
    patterns: Sequence[str] = ()
    coarse: bool | None = False
    """None for coarse words if the model has them."""
    adapt: bool = False

    @property
    def paths(self) -> list[str]:
        """The files that `load` reads, for `check_outputs`."""
        return [self.model, *self.user_words]

    def load(self, texts: _Input | None = None) -> Segmenter:
        """`texts` is the command's input, which --adapt learns from."""
        model = Model.load(self.model)
        coarse = model.has_coarse_words if self.coarse is None else self.coarse
        segmenter = Segmenter(model, coarse=coarse)
        for path in self.user_words:
            read_side_file(segmenter.load_user_words, path)
        for pattern in self.patterns:
            segmenter.add_pattern(pattern)
        if self.adapt and texts is not None:
            segmenter.adapt(texts.rereadable())
        return segmenter


_COARSE_HELP = "Keep established terms and whole names as one word."
_SIZE_OPTIONS = {
    "fine": [click.option("--coarse", is_flag=True, help=_COARSE_HELP)],
    "coarse": [
        click.option("--coarse/--fine", default=None, help=f"{_COARSE_HELP}  [default: coarse]")
    ],
    None: [],
}
_pattern_option = click.option(
    "--pattern",
    "patterns",
    multiple=True,
    type=typed_text,
    metavar="REGEX",
    help="Keep each match of this regular expression whole. May be repeated.",
)
_adapt_option = click.option(
    "--adapt", is_flag=True, help="First learn the input's own names and terms."
)


def cutting_options(
    size: str | None = "fine", *, adapt: bool = True
) -> Callable[[_Command], _Command]:
    """Add --model, --user-words, --pattern, --coarse and --adapt, passed as one `cutting`.

    `size` is the default size of words, "fine" or "coarse"; with None there is no choice.
    """
    options = [_model_option, _user_words_option, _pattern_option, *_SIZE_OPTIONS[size]]

    def add_options(command: _Command) -> _Command:
        @wraps(command)
        def with_cutting(**given: Any) -> None:
            own = {name: given.pop(name) for name in Cutting.__annotations__ if name in given}
            command(cutting=Cutting(**own), **given)

        for option in reversed([*options, _adapt_option] if adapt else options):
            option(with_cutting)
        return with_cutting

    return add_options


def read_side_file(read: Callable[..., _Result], path: str) -> _Result:
    """Read a list that need not be encoded as the text is: --encoding only settles a doubt."""
    try:
        return read(path)
    except UnknownEncodingError:
        if not (encoding := click.get_current_context().params.get("encoding")):
            raise
        return read(path, encoding=encoding)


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


def refuse_unused(names: Collection[str], reason: str) -> None:
    """An option that was given but would have no effect is a mistake."""
    context = click.get_current_context()
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if option.name in names and source != click.core.ParameterSource.DEFAULT:
            raise click.UsageError(f"{option.opts[-1]} has no use {reason}")
