"""Turns users' mistakes into plain messages."""

import gc
import os
import signal
import sys
import threading
import warnings
from typing import Any

import click

from hancut.cli._options import typed_text
from hancut.cli._output import prepare_streams, tell
from hancut.errors import HancutError
from hancut.files.atomic import remove_drafts

_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # Rows come by the thousand, and hold no cycles.
_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class PlainCommand(click.Command):
    """A command that shows no traceback for bad input, a closed pipe or Ctrl-C."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        prepare_streams()
        may_handle = threading.current_thread() is threading.main_thread()
        unhandled = [n for n in _ENDINGS if may_handle and signal.getsignal(n) is signal.SIG_DFL]
        thresholds = gc.get_threshold()
        try:
            gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
            for number in unhandled:
                signal.signal(number, _end)
            return super().main(*args, **kwargs)
        finally:
            gc.set_threshold(*thresholds)
            for number in unhandled:
                signal.signal(number, signal.SIG_DFL)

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
        except (HancutError, OSError, MemoryError) as error:
            raise click.ClickException(typed_text(_describe(error))) from None


def _end(number: int, _: object) -> None:
    """End as the signal would have, but leave no unfinished output behind."""
    remove_drafts()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


def _describe(error: Exception) -> str:
    if isinstance(error, OSError):
        place = f"{error.filename}: " if error.filename else ""
        return f"{place}{error.strerror or error}"
    if isinstance(error, MemoryError):
        return "out of memory; try the input in smaller parts"
    return str(error)


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    tell(f"Warning: {message}")


def _flush_results() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes once more as it exits, which would print the error again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
