"""XLSX, XLS and ODS through calamine, with what it does not tell: sizes, padded codes, ODS merges."""

import io
import re
import zlib
from typing import Any
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, CellError, PasswordError, SheetVisibleEnum

from assistant.files.sheet import Corner, FileError, Sheet, Unreadable, check_bytes, check_size

_FILLED_CELL = rb'<c r="([A-Z]{%d,3})([0-9]+)"[^>/]*>'
_PADDED_FORMAT = re.compile(rb'formatCode="0{2,}[";]')
_UNCOMPUTED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def read(data: bytes) -> list[Sheet]:
    """The visible sheets that are not empty."""
    try:
        if not data.startswith(b"PK"):
            return _sheets(data, merges=True)
        with ZipFile(io.BytesIO(data)) as archive:
            check_bytes(sum(member.file_size for member in archive.infolist()))
            if "content.xml" in archive.namelist():
                return _ods(data, archive.read("content.xml"))
            return _xlsx(data, archive)
    except PasswordError:
        raise FileError("книга защищена паролем: сохраните её без пароля") from None
    except (CalamineError, BadZipFile, zlib.error, ElementTree.ParseError) as error:
        raise FileError(
            f"файл повреждён или это не книга Excel ({error}): откройте его и сохраните как XLSX или CSV"
        ) from None


def _cell(value: Any) -> Any:
    return Unreadable(f"ошибка формулы {value.value}") if isinstance(value, CellError) else value


def _sheets(data: bytes, merges: bool) -> list[Sheet]:
    sheets = []
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                continue
            source = book.get_sheet_by_name(about.name, load_merged_cells=merges)
            if source.end is not None:
                check_size(source.end[0] + 1, source.end[1] + 1)
                rows = [
                    [cell.strip() if isinstance(cell, str) else _cell(cell) for cell in row]
                    for row in source.to_python(skip_empty_area=False, preserve_errors=True)
                ]
                sheets.append(Sheet(rows, about.name, merged=source.merged_cell_ranges if merges else ()))
    return sheets


def _xlsx(data: bytes, archive: ZipFile) -> list[Sheet]:
    names = archive.namelist()
    needs_formats = "xl/styles.xml" in names and bool(_PADDED_FORMAT.search(archive.read("xl/styles.xml")))
    for name in names:
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            xml = archive.read(name)
            _check_extent(xml)
            needs_formats |= bool(_UNCOMPUTED.search(xml))
    sheets = _sheets(data, merges=True)
    if needs_formats:
        _apply_formats(data, sheets)
    return sheets


def _check_extent(xml: bytes) -> None:
    """Calamine allocates the whole rectangle, so one stray cell far away must be seen before it runs."""
    last = re.match(_FILLED_CELL % 1, xml[xml.rfind(b"<c ", 0, max(xml.rfind(b"</c>"), 0)) :][:200])
    if last:
        check_size(int(last[2]))
        columns = {found[1] for found in re.finditer(_FILLED_CELL % 2, xml)}
        check_size(int(last[2]), max(map(_position, columns), default=1))


def _position(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _apply_formats(data: bytes, sheets: list[Sheet]) -> None:
    """A number shown as 000123 is that text. A formula that was never computed is not an empty cell."""
    import openpyxl

    formulas, values = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=computed) for computed in (False, True)
    )
    for sheet in sheets:
        pairs = (book[sheet.name].iter_rows(1, len(sheet.rows), 1, len(sheet.rows[0])) for book in (formulas, values))
        for row, written, shown in zip(sheet.rows, *pairs, strict=False):
            for position, (value, source, result) in enumerate(zip(row, written, shown, strict=False)):
                # A formula that gave empty text is marked as text.
                if source.data_type == "f" and value == "" and result.data_type == "n":
                    row[position] = Unreadable("формула без значения; откройте файл в Excel и сохраните")
                elif isinstance(value, int | float) and value % 1 == 0:
                    padded = re.match(r"0{2,}(?=;|$)", source.number_format or "")
                    row[position] = f"{int(value):0{len(padded[0])}}" if padded else value


def _ods(data: bytes, xml: bytes) -> list[Sheet]:
    check_size(xml.count(b"</table:table-row>"))
    sheets = _sheets(data, merges=False)
    if b"-spanned" in xml:
        merges = _ods_merges(xml)
        for sheet in sheets:
            sheet.merged = merges.get(sheet.name, [])
    return sheets


def _ods_merges(xml: bytes) -> dict[str, list[tuple[Corner, Corner]]]:
    def count(element: ElementTree.Element, what: str) -> int:
        return int(element.get(f"{_ODS}number-{what}", "1"))

    merges: dict[str, list[tuple[Corner, Corner]]] = {}
    found: list[tuple[Corner, Corner]] = []
    row = 0
    for _, element in ElementTree.iterparse(io.BytesIO(xml)):
        if element.tag == f"{_ODS}table":
            merges[element.get(f"{_ODS}name", "")], found, row = found, [], 0
        elif element.tag == f"{_ODS}table-row":
            column = 0
            for cell in element:
                last = row + count(cell, "rows-spanned") - 1, column + count(cell, "columns-spanned") - 1
                if last != (row, column):
                    found.append(((row, column), last))
                column += count(cell, "columns-repeated")
            row += count(element, "rows-repeated")
            element.clear()
    return merges
