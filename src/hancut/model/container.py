"""A model's bytes: a safetensors container of integer tables, with a card and checksums.

The container is handled here and not by its library, whose reader needs NumPy and whose writer
orders the metadata at random, so that the same model would not always be the same file.
"""

import json
import os
import zlib
from collections.abc import Callable, Iterator, Mapping
from typing import Any, BinaryIO, NamedTuple

from hancut.errors import ModelError
from hancut.kernels.base.pages import large_memory

FORMAT_VERSION = 2
_LARGEST_FILE = 1 << 31
_LARGEST_HEADER = 1 << 24
_DEEPEST_CARD = 32
_CACHE_LINE = 64
_TYPES = {"U8": "B", "I8": "b", "U16": "H", "I16": "h", "U32": "I", "I32": "i"}
_TYPE_NAMES = {code: name for name, code in _TYPES.items()}
_DAMAGED = "its checksum does not match, so it was altered or damaged"

Card = dict[str, Any]
Opener = Callable[[], BinaryIO]


def _checksum(header: Mapping[str, Any]) -> int:
    return zlib.crc32(json.dumps(header, sort_keys=True).encode())


def pack(card: Card, tables: Mapping[str, memoryview]) -> bytes:
    names = sorted(tables, key=lambda name: (-tables[name].itemsize, name))  # Widest first aligns.
    metadata = {
        "format": "hancut",
        "version": str(FORMAT_VERSION),
        "card": json.dumps(card),
        "checksums": json.dumps({name: zlib.crc32(tables[name]) for name in names}),
    }
    header: dict[str, Any] = {"__metadata__": metadata}
    offset = 0
    for name in names:
        table = tables[name]
        header[name] = {
            "dtype": _TYPE_NAMES[table.format],
            "shape": [table.nbytes // table.itemsize],
            "data_offsets": [offset, offset + table.nbytes],
        }
        offset += table.nbytes
    metadata["crc32"] = f"{_checksum(header):08x}"
    text = json.dumps(header).encode()
    text += b" " * (-len(text) % 8)
    return b"".join([len(text).to_bytes(8, "little"), text, *(tables[name] for name in names)])


class _Place(NamedTuple):
    offset: int  # in the file
    memory: memoryview
    checksum: int | None


class Tables(Mapping[str, memoryview]):
    """Each table is read and checked when it is first asked for."""

    def __init__(self, opener: Opener, places: dict[str, _Place]) -> None:
        self._opener, self._places = opener, places
        self._read: dict[str, memoryview] = {}

    def __getitem__(self, name: str) -> memoryview:
        if name not in self._read:
            with self._opener() as file:
                self.read(file, name)
        return self._read[name]

    def read(self, file: BinaryIO, name: str) -> None:
        offset, memory, checksum = self._places[name]
        file.seek(offset)
        file.readinto(memory)  # type: ignore[attr-defined]
        if checksum is not None and checksum != zlib.crc32(memory):
            raise ModelError(_DAMAGED)
        self._read[name] = memory.toreadonly()

    def __contains__(self, name: object) -> bool:
        return name in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)


class Contents(NamedTuple):
    version: int
    card: Card
    tables: Mapping[str, memoryview]
    size: int


def unpack(file: BinaryIO, reopen: Opener | None = None) -> Contents:
    """Read it all now; or, given a way to `reopen` it, each table when that is first needed."""
    start = file.read(9)
    header_size = int.from_bytes(start[:8], "little")
    if start[8:] != b"{" or header_size > _LARGEST_HEADER or not header_size or header_size % 8:
        raise ModelError("it is not a hancut model")
    text = b"{" + file.read(header_size - 1)
    size = file.seek(0, os.SEEK_END)
    if size > _LARGEST_FILE:
        raise ModelError("it is larger than the limit of 2 GiB")
    if len(text) < header_size:
        raise ModelError("it is cut short")
    try:
        version, card, places = _parse(json.loads(text), file, 8 + header_size, size)
    except ModelError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise ModelError(f"its header is damaged ({error!r:.100})") from error
    tables = Tables(reopen or (lambda: file), places)
    if reopen:
        return Contents(version, card, tables, size)
    for name in tables:
        tables.read(file, name)
    return Contents(version, card, dict(tables), size)


def _parse(
    header: dict[str, Any], file: BinaryIO, body: int, size: int
) -> tuple[int, Card, dict[str, _Place]]:
    metadata = header.get("__metadata__", {})
    if metadata.get("format") != "hancut":
        raise ModelError("it is not a hancut model")
    if not 1 <= (version := int(str(metadata["version"]))) <= FORMAT_VERSION:
        raise ModelError(
            f"it has format version {version} and this release reads versions up to "
            f"{FORMAT_VERSION}: upgrade hancut"
        )
    layout = {name: entry for name, entry in header.items() if entry is not metadata}
    spans = [entry["data_offsets"] for entry in layout.values()]
    if any(body + end > size for _, end in spans):
        raise ModelError("it is cut short")
    stated, checksum = metadata.pop("crc32"), _checksum(header)
    if version == 1:  # One checksum covers the tables too.
        file.seek(body)
        checksum, checksums = zlib.crc32(file.read(), checksum), dict.fromkeys(layout)
    else:
        checksums = {name: int(crc) for name, crc in json.loads(metadata["checksums"]).items()}
    if stated != f"{checksum:08x}" or body + sum(abs(end - start) for start, end in spans) != size:
        raise ModelError(_DAMAGED)
    card = json.loads(metadata["card"])
    if not isinstance(card, dict):
        raise ModelError("its card is not a JSON object")
    _check_depth(card, _DEEPEST_CARD)
    return version, card, dict(_place(layout, checksums, body, size))


def _place(
    layout: dict[str, Any], checksums: Mapping[str, int | None], body: int, size: int
) -> Iterator[tuple[str, _Place]]:
    """Give each table memory that starts a cache line, with those that cutting needs together."""
    memory, used = large_memory(size + _CACHE_LINE * len(layout)), 0
    for name in sorted(layout, key=lambda name: "." in name):
        entry = layout[name]
        start, end = entry["data_offsets"]
        table = memory[used : used + end - start]
        items = table.cast(_TYPES[entry["dtype"]])  # type: ignore[call-overload]
        if not 0 <= start <= end or entry["shape"] != [len(items)]:
            raise ModelError(f"its table {name!r} is misplaced")
        yield name, _Place(body + start, items, checksums[name])
        used += len(table) + -len(table) % _CACHE_LINE


def _check_depth(value: object, levels: int) -> None:
    """Whatever copies or shows a card may then recurse freely."""
    if isinstance(value, dict | list):
        if not levels:
            raise ModelError(f"its card is nested more than {_DEEPEST_CARD} deep")
        for item in value.values() if isinstance(value, dict) else value:
            _check_depth(item, levels - 1)


def typed(tables: Mapping[str, memoryview], name: str, item_type: str) -> memoryview:
    """A table that must exist and have this `struct` item type."""
    if name not in tables or tables[name].format != item_type:
        raise ModelError(f"its table {name!r} is missing or has the wrong type")
    return tables[name]


def expand(tables: Mapping[str, memoryview], name: str, most_bytes: int) -> memoryview:
    """A table that is stored compressed, as bytes that start a page."""
    stream = zlib.decompressobj()
    try:
        expanded = stream.decompress(typed(tables, name, "B"), most_bytes + 1)
    except zlib.error as error:
        raise ModelError(f"its table {name!r} is damaged ({error})") from error
    if not stream.eof or stream.unused_data:
        raise ModelError(f"its table {name!r} has the wrong size")
    memory = large_memory(len(expanded))
    memory[:] = expanded
    return memory
