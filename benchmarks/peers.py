"""Chooses the systems that a benchmark compares, and runs those with their own environments."""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryDirectory

_WORKER = Path(__file__).with_name("peer_worker.py")
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


def parse_systems(
    description: str | None, local: Collection[str], apart: Collection[str]
) -> argparse.Namespace:
    """The command line: `data`, `systems`, and an interpreter for each system that runs `apart`."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder that holds open/ and research/")
    parser.add_argument(
        "--systems",
        nargs="+",
        choices=[*local, *apart],
        help="those to run; by default, all that need no interpreter or were given one",
    )
    for name in apart:
        parser.add_argument(f"--{name}", metavar="PYTHON", help=f"an interpreter that has {name}")
    options = parser.parse_args()
    available = [*local, *(name for name in apart if getattr(options, name))]
    options.systems = options.systems or available
    for name in set(options.systems).difference(available):
        parser.error(f"{name} needs --{name} PYTHON")
    return options


def run_apart(python: str, job: str, texts: list[str]) -> tuple[list, float]:
    """A result for each text from a job of peer_worker.py, and the seconds that they took."""
    with TemporaryDirectory() as folder:
        source, output = Path(folder, "texts"), Path(folder, "output")
        source.write_text(json.dumps(texts))
        worker = subprocess.run(
            [python, _WORKER, job, source, output],
            env=os.environ | _ONE_THREAD,
            capture_output=True,
            text=True,
        )
        if worker.returncode:
            sys.exit(f"{job} failed in {python}:\n{worker.stderr}")
        results, seconds = json.loads(output.read_text())
    return results, seconds
