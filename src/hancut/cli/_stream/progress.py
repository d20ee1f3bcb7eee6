"""Shows on a terminal how much of the input has been read."""

from contextlib import ExitStack
from typing import Any

from hancut.cli._files import input_status
from hancut.cli._output import console
from hancut.cli._texts import Texts

_WORTH_A_BAR = 1 << 20  # bytes


class Progress(ExitStack):
    """The bar, and its library, wait until there is enough to be worth showing."""

    def __init__(self, texts: Texts, *, is_visible: bool) -> None:
        super().__init__()
        sizes = [status.st_size for status in map(input_status, texts.paths) if status]
        self.total = sum(sizes) if len(sizes) == len(texts.paths) else None
        self._texts, self._is_visible = texts, is_visible
        self._bar: Any = None

    def show(self) -> None:
        if not self._is_visible or self._texts.bytes_read < _WORTH_A_BAR:
            return
        if self._bar is None:
            from rich import progress

            bar = progress.Progress(
                progress.BarColumn(),
                progress.DownloadColumn(),
                progress.TransferSpeedColumn(),
                progress.TimeRemainingColumn(),
                console=console(stderr=True),
                transient=True,
                redirect_stdout=False,
                refresh_per_second=4,
            )
            bar.add_task("", total=self.total)
            self._bar = self.enter_context(bar)
        self._bar.update(self._bar.task_ids[0], completed=self._texts.bytes_read)
