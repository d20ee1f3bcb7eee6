"""Reads and writes .xlsx workbooks. Whatever is written is text or a number, never a formula."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from hancut.errors import HancutError
from hancut.files.text import Input

try:
    import openpyxl
    from lxml import etree
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import coordinate_to_tuple, escape, get_column_letter
except ModuleNotFoundError:
    raise HancutError("workbooks need an extra: pip install 'hancut[xlsx]'") from None

MOST_ROWS = 1_048_576
LONGEST_CELL = 32_767

_NOT_IN_XML = re.compile(r"[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[\dA-Fa-f]{4}_)")


def read_sheets(source: Input, wanted: str | None) -> list[tuple[str, Iterator[list[str]]]]:
    """The title and rows of the sheet `wanted`, or else of each visible one that is not empty."""
    book = _open(source)
    if wanted is not None and wanted not in book.sheetnames:
        raise HancutError(f"{source.name} has no sheet {wanted!r}, only {book.sheetnames}")
    return [
        (sheet.title, _rows(sheet, source))
        for sheet in book.worksheets
        if sheet.title == wanted or (wanted is None and sheet.sheet_state == "visible")
        if any(_rows(sheet, source))
    ]


def new_workbook(rows: Iterable[Sequence[str | float]]) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    try:
        for number, row in enumerate(rows, 1):
            cells = [WriteOnlyCell(sheet, _storable(value, number)) for value in row]
            for cell in cells:
                cell.data_type = "s" if isinstance(cell.value, str) else "n"
            sheet.append(cells)
    finally:
        book.save(file := io.BytesIO())  # This also removes the library's temporary file.
    return file.getvalue()


def with_column(source: Input, title: str, values: Mapping[int, str]) -> bytes:
    """The workbook with a last column added to one sheet. `values` has its cells by row number.

    Only that sheet's XML is edited: openpyxl would drop charts and the results of formulas.
    """
    part = _open(source)[title]._worksheet_path
    with zipfile.ZipFile(source.seekable_file()) as old:
        with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
            for name in old.namelist():
                data = old.read(name)
                new.writestr(name, _extended(data, values) if name == part else data)
        return file.getvalue()


def _extended(xml: bytes, values: Mapping[int, str]) -> bytes:
    root = etree.fromstring(xml, etree.XMLParser(resolve_entities=False, huge_tree=True))
    rows = root.findall("{*}sheetData/{*}row")
    used = (n for row in rows for n, cell in _numbered(row, "{*}c") if len(cell))
    column = max(used) + 1
    for number, row in _numbered(root.find("{*}sheetData"), "{*}row"):
        if not values.get(number):
            continue
        place = dict(_numbered(row, "{*}c"))
        space = row.tag.removesuffix("row")
        if (cell := place.get(column)) is None:  # A blank one may be there for its borders.
            row.insert(sum(n < column for n in place), cell := row.makeelement(f"{space}c"))
        cell.attrib.update({"r": f"{get_column_letter(column)}{number}", "t": "inlineStr"})
        text = etree.SubElement(etree.SubElement(cell, f"{space}is"), f"{space}t")
        text.text = _storable(values[number], number)
        text.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
        row.attrib.pop("spans", None)
    etree.strip_elements(root, "{*}dimension")  # optional, and now too small
    return bytes(etree.tostring(root, encoding="UTF-8", standalone=True))


def _numbered(parent: Any, tag: str) -> Iterator[tuple[int, Any]]:
    """Rows with their numbers, or cells with their columns. One without a place is the next."""
    number = 0
    for element in parent.iterchildren(tag):
        place = element.get("r", str(number + 1))
        number = int(place) if place.isdecimal() else coordinate_to_tuple(place)[1]
        yield number, element


def _storable(value: Any, row: int) -> Any:
    if row > MOST_ROWS or len(str(value)) > LONGEST_CELL:
        raise HancutError(
            f"row {row} does not fit a sheet, which holds {MOST_ROWS:,} rows and {LONGEST_CELL:,}"
            " characters a cell: write a .csv file"
        )
    if not isinstance(value, str):
        return value
    return _NOT_IN_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", value) or None


def _open(source: Input) -> Any:
    file = source.seekable_file()
    with source.parsed_as("an .xlsx workbook"), warnings.catch_warnings(action="ignore"):
        return openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)


def _rows(sheet: Any, source: Input) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # Many programs state them wrongly.
    with source.parsed_as("an .xlsx workbook"):
        for values in sheet.values:
            cells = ["" if value is None else escape.unescape(str(value)) for value in values]
            while cells and not cells[-1]:
                cells.pop()
            yield cells
