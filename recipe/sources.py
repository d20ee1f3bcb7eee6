"""Check the data against sources.json, and write the attribution: python sources.py OPEN_DATA."""

import hashlib
import json
import re
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
ATTRIBUTION = HERE.parent / "src/hancut/data/ATTRIBUTION.md"
SOURCES = json.loads((HERE / "sources.json").read_text("utf-8"))


def used_by(model: str) -> list[dict[str, Any]]:
    """The sources for that model's card."""
    return [
        {key: value for key, value in source.items() if key not in ("used_by", "files")}
        for source in SOURCES
        if model in source["used_by"]
    ]


def check(data: Path) -> None:
    for source in SOURCES:
        for name, checksum in source["files"].items():
            if hashlib.sha256((data / name).read_bytes()).hexdigest() != checksum:
                sys.exit(f"{data / name} is not the file that sources.json describes")


def row_of(source: dict[str, Any]) -> str:
    addresses = (f"<{a}>" if "://" in a else f"`{a}`" for a in source["address"].split())
    return (
        f"| {source['name']} | {source['credit']} | {source['licence']} | {' '.join(addresses)} |\n"
    )


def write_attribution() -> None:
    table = "| Source | Credit | Terms | Address |\n|---|---|---|---|\n" + "".join(
        map(row_of, SOURCES)
    )
    text = re.sub(r"(?m)(^\|.*\n)+", lambda _: table, ATTRIBUTION.read_text("utf-8"))
    ATTRIBUTION.write_text(text, "utf-8")


if __name__ == "__main__":
    check(Path(sys.argv[1]))
    write_attribution()
