"""Class lists as files, through the upload."""

import zipfile
from io import BytesIO

import pytest
from openpyxl import Workbook

from tests.support.sql import count_rows

ROWS = [
    ["Colegio San José"],
    ["Lista de clase, 1º ESO A"],
    [],
    ["Nº", "Apellidos", "Nombre", "NIA", "Correo"],
    [1, "Zapata Gil", "Ana", "00412", "ana@school.example"],
    [2, "García López", "José", 4102, "jose@school.example"],
    [3, "O’Neil", "Íñigo", 4103.0, None],
]
STUDENTS = {"Ana Zapata Gil": "00412", "José García López": "4102", "Íñigo O’Neil": "4103"}
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)


def workbook(rows=ROWS, change=lambda book: None):
    book, saved = Workbook(), BytesIO()
    book.active.title = "2026"
    for row in rows:
        book.active.append(row)
    change(book)
    book.save(saved)
    return saved.getvalue()


def zipped(parts):
    saved = BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return saved.getvalue()


def with_sheet(old, new, rows=ROWS):
    """The workbook, with a change to its sheet's XML."""
    archive = zipfile.ZipFile(BytesIO(workbook(rows)))
    parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    assert old in parts[sheet]
    return zipped(parts | {sheet: parts[sheet].replace(old, new)})


def upload(teacher, data, **fields):
    return teacher.post(f"{teacher.host}/students", roster=(BytesIO(data), "list"), **fields)


def ids(answer):
    assert answer.status_code == 201, answer.text
    return {student["name"]: student["school_id"] for student in answer.json["students"]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t")
def test_a_sheet_reads_the_same_however_it_is_saved(teacher, encoding, separator):
    lines = (separator.join(f'"{cell or ""}"' for cell in (row + [""] * 5)[:5]) for row in ROWS)
    assert ids(upload(teacher, "\r\n".join(lines).encode(encoding))) == STUDENTS


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Name\tID\r\nJosé Peña\t00412\r\nO’Neil, Zoë\t4102\r\n", "utf-16"),
        ('Name,ID\rJosé Peña,00412\r"O’Neil, Zoë",4102', "cp1252"),
        ("sep=;\r\nName;ID\r\nJosé Peña;00412\r\nO’Neil, Zoë;4102\r\n", "cp1252"),
        ("sep=|\r\nName|ID\r\nJosé Peña|00412\r\nO’Neil, Zoë|4102\r\n", "utf-8-sig"),
        ("Name,ID\nJosé Peña,00412\nO’Neil, Zoë,4102\n", "utf-8"),
    ],
    ids=["Unicode Text", "Macintosh line ends", "sep", "bars", "typed without quotes"],
)
def test_each_of_excels_text_formats_gives_the_same_students(teacher, text, encoding):
    wanted = {"José Peña": "00412", "O’Neil, Zoë": "4102"}
    assert ids(upload(teacher, text.encode(encoding))) == wanted


def test_the_macintoshs_own_letters_are_pointed_out(teacher):
    names = ["José García", "Ana Muñoz", "Juan Sánchez", "Uwe Müller"]
    doubts = upload(teacher, "\r".join(names).encode("mac_roman"), preview=1).json["doubts"]
    assert [one["suggestion"] for one in doubts] == names


def test_a_tiny_file_with_one_accent_is_read_right(teacher):
    for name in ("José", "Ñu", "Müller", "ÁNGEL NÚÑEZ"):
        for encoding in ("utf-8", "cp1252", "utf-16", "utf-16-be"):
            data = ("\ufeff" * (encoding == "utf-16-be") + name).encode(encoding)
            assert upload(teacher, data, preview=1).json["names"] == [name]


def test_a_workbook_gives_its_students_and_no_address(teacher, tmp_path):
    assert ids(upload(teacher, workbook())) == STUDENTS
    for claimed in (b"A1", b"A1:XFD1048576"):
        assert ids(upload(teacher, with_sheet(b"A1:E7", claimed))) == STUDENTS
    assert ids(upload(teacher, workbook(), id_column=5)) == STUDENTS
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("data/*.*[!m]"))
    assert b"00412" in stored and b"school.example" not in stored


def test_an_id_is_as_excel_shows_it(teacher):
    shown = {"00000": "00412", "00": "412", '"S"00\\-000': "S00-412", "0.00": "412", "@": "412"}
    for number_format, wanted in shown.items():

        def change(book, number_format=number_format):
            book.active["B2"].number_format = number_format

        answer = upload(teacher, workbook([["Name", "ID"], ["Ida", 412]], change), preview=1)
        assert answer.json["school_ids"] == [wanted]


def test_the_open_sheet_is_read_unless_it_has_no_names(teacher):
    def add(rows):
        def change(book):
            book.active = book.create_sheet("7C")
            for row in rows:
                book.active.append(row)

        return upload(teacher, workbook(change=change), preview=1).json["names"]

    assert add([["Name"], ["Uma"]]) == ["Uma"]
    assert add([["Exported on Monday"]]) == add([]) == [*STUDENTS]


REFUSED = {
    "huge unpacked": (
        lambda: with_sheet(b"<sheetData>", b"<sheetData>" + b" " * 6_000_000),
        "too large",
    ),
    "hides a far row": (lambda: with_sheet(b'<row r="7"', b'<row r="999999"'), "too large"),
    "xls": (lambda: OLE, "old .xls"),
    "encrypted": (lambda: OLE + "EncryptedPackage".encode("utf-16-le"), "password"),
    "pdf": (lambda: b"%PDF-1.7\nIda Moss", "PDF"),
    "ods": (lambda: zipped({"content.xml": "<a/>"}), "LibreOffice"),
    "numbers": (lambda: zipped({"Index/Document.iwa": ""}), "Numbers"),
    "a page called xls": (lambda: b"<html><table><tr><td>Ida", "web page"),
    "cut short": (lambda: workbook()[:900], "damaged"),
    "bad xml": (lambda: with_sheet(b"</sheetData>", b"<"), "damaged"),
    "utf-16 with no mark": (lambda: "José".encode("utf-16-le"), "not plain text"),
    "empty": (lambda: b"", "no names"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_file_that_is_no_class_list_is_refused_with_its_cause(app, teacher, kind):
    make, cause = REFUSED[kind]
    answer = upload(teacher, make())
    assert (answer.status_code, answer.json["code"]) == (422, "bad_roster")
    assert cause in answer.json["error"]
    assert count_rows(app, "seats") == 0


def test_only_a_class_list_may_be_larger_than_other_requests(teacher):
    assert ids(upload(teacher, b"Ida" + b" " * 300_000)) == {"Ida": None}
    refused = upload(teacher, b"Ida" + b" " * 1_030_000)
    assert (refused.status_code, "Save it as CSV" in refused.json["error"]) == (413, True)
    other = teacher.post("/games", game="gopher", layout=(BytesIO(b" " * 300_000), "board"))
    assert other.status_code == 413


def test_an_uploads_preview_outlasts_a_change_of_columns_and_of_language(app, teacher):
    def shown(field):
        return [one["value"] for one in teacher.page.select(f"form > ul [name^={field}-]")]

    teacher.visit(f"{teacher.host}/students")
    teacher.submit("Preview the names", roster=(BytesIO(workbook()), "7B.xlsx"))
    teacher.submit("Español")
    assert (shown("name"), shown("id")) == ([*STUDENTS], [*STUDENTS.values()])
    teacher.submit("English")
    teacher.submit("Use these columns", column=["3", ""], id_column="1")
    teacher.submit("Español"), teacher.submit("English")
    assert (shown("name"), shown("id")) == (["Ana", "José", "Íñigo"], ["1", "2", "3"])
    assert count_rows(app, "seats") == 0
