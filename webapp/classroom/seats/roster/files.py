"""From an uploaded file to a roster's text. It runs in a solver, since workbooks are slow."""

import io
import re
import warnings
import zipfile
from typing import TYPE_CHECKING, NamedTuple

from webapp.classroom.seats.roster.entries import BadRoster
from webapp.classroom.seats.roster.headings import count_headings
from webapp.classroom.seats.roster.rows import MOST_COLUMNS, ROWS_WITH_THE_HEADING
from webapp.sentences import Text, msg, paragraph

if TYPE_CHECKING:
    from openpyxl.worksheet._read_only import ReadOnlyWorksheet

MOST_UNPACKED_BYTES = 5_000_000
MOST_ROWS = 10_000
_MOST_SHEETS = 10
"""Of those that are searched for a class list."""
_LONGEST_CELL = 200

_SAVE_AS = msg("Save it as .xlsx or CSV and choose that, or copy the names and paste them.")
_TOO_LARGE = paragraph(
    msg("That workbook is too large to be a class list."),
    msg("Copy the names and ids into a new workbook, or paste them here."),
)
_LOCKED = msg("That workbook has a password. Save a copy without one, and choose that.")
_PDF = msg("That is a PDF. Export the list as .xlsx or CSV, or copy the names and paste them.")
_NOT_EXCEL = msg("That is not an Excel workbook. It may be from Numbers or LibreOffice.")
# A number format of zeros and fixed text, such as 00000 or "S"000-000.
_PADDED = re.compile(r'"([^"]*)"|\\(.)|([-0 ])')


class Upload(NamedTuple):
    text: str
    sheet: str = ""
    """The name of the sheet that was read, if there are others."""


def read_upload(data: bytes) -> Upload:
    if data.startswith(b"PK\3\4"):
        return _read_workbook(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise BadRoster(_LOCKED)
        raise _save_as(msg("That is an old .xls file, which Burrow cannot read."))
    if data.startswith(b"%PDF"):
        raise BadRoster(_PDF)
    # Imported here, like the workbooks' library, so that the server's own process loads neither.
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise _save_as(msg("That file is not plain text: it holds null bytes."))
    # Some school systems export a web page, and call it .xls.
    if re.match(r"\s*(<(!doctype|html|table|\?xml)|\{\\rtf)", text, re.IGNORECASE):
        raise _save_as(msg("That file is a web page or a document, not a spreadsheet."))
    return Upload(text)


def _save_as(problem: Text) -> BadRoster:
    return BadRoster(paragraph(problem, _SAVE_AS))


def _read_workbook(data: bytes) -> Upload:
    """The sheet that was open when it was saved, unless only another has names' headings."""
    from openpyxl import load_workbook

    try:
        # No part can unpack to more than it declares.
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:
            raise BadRoster(_TOO_LARGE)
        if not any(re.fullmatch(r"xl/workbook\d*\.xml", part.filename) for part in parts):
            raise _save_as(_NOT_EXCEL)
        # It warns of the styles and extensions that it leaves out.
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            shown.sort(key=lambda sheet: sheet is not book.active)
            best = Upload("")
            for sheet in shown[:_MOST_SHEETS]:
                rows = _rows(sheet)
                upload = Upload("\n".join(map("\t".join, rows)), sheet.title if shown[1:] else "")
                if any(map(count_headings, [*filter(any, rows)][:ROWS_WITH_THE_HEADING])):
                    return upload
                best = best if best.text.strip() else upload
            return best
    except BadRoster:
        raise
    except Exception as error:
        # A damaged file fails in the libraries for zip, XML or workbooks, with any kind of error.
        raise _save_as(msg("That workbook is damaged.")) from error


def _rows(sheet: "ReadOnlyWorksheet") -> list[list[str]]:
    # Some programs claim one cell, or every cell, whatever they write.
    sheet.reset_dimensions()
    rows = [
        [_shown(cell.value, cell.number_format or "") for cell in row]
        for row in sheet.iter_rows(max_row=MOST_ROWS + 1, max_col=MOST_COLUMNS)
    ]
    if len(rows) > MOST_ROWS:
        raise BadRoster(_TOO_LARGE)
    width = max((n for row in rows for n, cell in enumerate(row, 1) if cell), default=0)
    return [row[:width] for row in rows]


def _shown(value: object, number_format: str) -> str:
    """As Excel shows it, as far as a name or an id goes."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = "" if value is None else " ".join(str(value)[:_LONGEST_CELL].split())
    if not (type(value) is int and text.isdigit() and not _PADDED.sub("", number_format)):
        return text
    pieces = _PADDED.findall(number_format)
    # The first zero takes any digits that the format has no room for.
    digits = text.zfill(places := sum(piece[2] == "0" for piece in pieces))
    filling = iter([digits[: len(digits) - places + 1], *digits[len(digits) - places + 1 :]])
    return "".join(next(filling) if piece[2] == "0" else "".join(piece) for piece in pieces) or text
