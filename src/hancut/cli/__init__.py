"""The `hancut` command.

Each module here whose name has no leading underscore is a subcommand: it defines a click command
called `command`, and is imported only to run it or to list it in the help.
"""

import os
import sys
import warnings
from importlib import import_module
from typing import Any

import click

from hancut.cli._output import prepare_streams
from hancut.errors import HancutError

_INTERRUPTED = 130


class _Commands(click.Group):
    """Finds subcommands by module name, and turns users' mistakes into plain messages."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        import pkgutil

        names = (module.name for module in pkgutil.iter_modules(__path__))
        return sorted(name for name in names if not name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        command.name = cmd_name
        return command

    def main(self, *args: Any, **kwargs: Any) -> Any:
        prepare_streams()
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> None:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("default", UserWarning)
                warnings.showwarning = _show_warning
                try:
                    super().invoke(ctx)
                finally:
                    _flush_results()
        except BrokenPipeError:
            pass  # the reader, such as `head`, has all it wants
        except KeyboardInterrupt:
            ctx.exit(_INTERRUPTED)
        except HancutError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from None
        except MemoryError:
            raise click.ClickException("out of memory; try the input in smaller parts") from None


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    click.echo(f"Warning: {message}", err=True)


def _flush_results() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes once more as it exits, which would print the error again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="hancut", prog_name="hancut")
def main() -> None:
    """Cut Chinese text into words and tag them."""
