"""A model's bytes: a safetensors container of integer tables, with a card and a checksum.

The container is read here, and not by its library, so that the tables are used in place and
cutting needs no NumPy.
"""

import json
import mmap
import os
import zlib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, BinaryIO

from hancut.errors import ModelError

FORMAT_VERSION = 1
_LARGEST_FILE = 1 << 31
_LARGEST_HEADER = 1 << 24
_DEEPEST_CARD = 32
_CACHE_LINE = 64
_HUGE_PAGE = 1 << 21
_TYPES = {"U8": "B", "I8": "b", "U16": "H", "I16": "h", "U32": "I", "I32": "i"}
_TYPE_NAMES = {code: name for name, code in _TYPES.items()}

Card = dict[str, Any]


def _checksum(header: Mapping[str, Any], body: bytes | memoryview) -> str:
    return f"{zlib.crc32(body, zlib.crc32(json.dumps(header, sort_keys=True).encode())):08x}"


def pack(card: Card, tables: Mapping[str, memoryview]) -> bytes:
    metadata = {"format": "hancut", "version": str(FORMAT_VERSION), "card": json.dumps(card)}
    header: dict[str, Any] = {"__metadata__": metadata}
    # Widest first keeps every table aligned; the weights lead, to start on a cache line.
    names = sorted(tables, key=lambda name: (name != "weights", -tables[name].itemsize, name))
    offset = 0
    for name in names:
        table = tables[name]
        header[name] = {
            "dtype": _TYPE_NAMES[table.format],
            "shape": [table.nbytes // table.itemsize],
            "data_offsets": [offset, offset + table.nbytes],
        }
        offset += table.nbytes
    body = b"".join(tables[name] for name in names)
    metadata["crc32"] = _checksum(header, body)
    text = json.dumps(header).encode()
    text += b" " * (-(8 + len(text)) % _CACHE_LINE)
    return len(text).to_bytes(8, "little") + text + body


def read(file: BinaryIO) -> memoryview:
    """Copy a file into memory of its own, unless its start or size shows that it is no model."""
    _header_size(file.read(9))
    size = file.seek(0, os.SEEK_END)
    if size > _LARGEST_FILE:
        raise ModelError("it is larger than the limit of 2 GiB")
    memory = mmap.mmap(-1, size + -size % _HUGE_PAGE, access=mmap.ACCESS_COPY)
    # Where the system has huge pages, they make loading and random lookups faster.
    with suppress(AttributeError, OSError):
        memory.madvise(mmap.MADV_HUGEPAGE)
    file.seek(0)
    return memoryview(memory)[: file.readinto(memory)].toreadonly()  # type: ignore[attr-defined]


def _header_size(start: bytes | memoryview) -> int:
    size = int.from_bytes(start[:8], "little")
    if start[8:9] != b"{" or size > _LARGEST_HEADER or size % 8:
        raise ModelError("it is not a hancut model")
    return size


def unpack(data: memoryview) -> tuple[Card, dict[str, memoryview]]:
    body_start = 8 + _header_size(data)
    if len(data) < body_start:
        raise ModelError("it is cut short")
    try:
        return _parse(json.loads(bytes(data[8:body_start])), data[body_start:])
    except ModelError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise ModelError(f"its header is damaged ({error!r:.100})") from error


def _parse(header: dict[str, Any], body: memoryview) -> tuple[Card, dict[str, memoryview]]:
    metadata = header.get("__metadata__", {})
    if metadata.get("format") != "hancut":
        raise ModelError("it is not a hancut model")
    if (version := int(str(metadata["version"]))) != FORMAT_VERSION:
        raise ModelError(
            f"it has format version {version} and this release reads version "
            f"{FORMAT_VERSION}: upgrade hancut"
        )
    layout = {name: entry for name, entry in header.items() if entry is not metadata}
    if any(entry["data_offsets"][1] > len(body) for entry in layout.values()):
        raise ModelError("it is cut short")
    if metadata.pop("crc32") != _checksum(header, body):
        raise ModelError("its checksum does not match, so it was altered or damaged")
    tables = {}
    for name, entry in layout.items():
        start, end = entry["data_offsets"]
        table = tables[name] = body[start:end].cast(_TYPES[entry["dtype"]])  # type: ignore[call-overload]
        if not 0 <= start <= end or start % table.itemsize or entry["shape"] != [len(table)]:
            raise ModelError(f"its table {name!r} is misplaced")
    card = json.loads(metadata["card"])
    if not isinstance(card, dict):
        raise ModelError("its card is not a JSON object")
    _check_depth(card, _DEEPEST_CARD)
    return card, tables


def _check_depth(value: object, levels: int) -> None:
    """Whatever copies or shows a card may then recurse freely."""
    if isinstance(value, dict | list):
        if not levels:
            raise ModelError(f"its card is nested more than {_DEEPEST_CARD} deep")
        for item in value.values() if isinstance(value, dict) else value:
            _check_depth(item, levels - 1)
