"""Rosters as school systems export them. In these texts a slash is a line break."""

import re
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webapp.classroom.seats.roster.entries import check_entries
from webapp.classroom.seats.roster.reading import read_roster
from webapp.errors import Refusal
from webapp.players.names import name_key, read_nickname

IDA, TOM = "ida@school.example", "tom@school.example"


def read(text, *columns):
    return check_entries(read_roster(text.replace("/", "\n"), 50, columns).entries, 50)


def names(text, *columns):
    return [entry.name for entry in read(text, *columns) if not entry.reason]


def skipped(text):
    return {entry.line: str(entry.reason) for entry in read(text) if entry.reason}


EXPORTS = {
    "Moodle": f'\ufeff"First name","Last name","Email address"/Ida,Moss,{IDA}/Tom,Li,{TOM}',
    "Moodle quiz": f"Surname,First name,Email address,Grade/Moss,Ida,{IDA},7/Li,Tom,{TOM},9/"
    "Overall average,,,8",
    "Google Classroom": "Last Name,First Name,Email Address,Essay/Date,,,12-Jan/Points,,,100/"
    f"Class average,,,80/Moss,Ida,{IDA},70/Li,Tom,{TOM},90",
    "Teams": "1. Summary/Meeting title\tMaths/Attended participants\t3//2. Participants/"
    f"Name\tFirst Join\tEmail\tRole/Ann Roe\t9:00, Monday\tar@school.example\tOrganizer/"
    f"Ida Moss\t9:01, Monday\t{IDA}\tAttendee/Tom Li\t9:02, Monday\t{TOM}\tPresenter//"
    f"3. In-Meeting Activities/Name\tJoin Time\tEmail\tRole/Ida Moss\t9:01\t{IDA}\tAttendee",
    "a column more": "Last Name,First Name,Note/Date,,new/Points\u00a0Possible,,/Moss,Ida,/Li,Tom,",
    "SIMS": "Legal Surname,Legal Forename,Preferred Forename/Moss,Idalia,Ida/Li,Thomas,Tom",
    "PowerSchool": "Student_Number\tLast_Name\tFirst_Name\tGrade/1\tMoss\tIda\t7/2\tLi\tTom\t7",
    "OneRoster": "sourcedId,role,username,givenName,familyName/u1,student,im,Ida,Moss/"
    "u2,teacher,ar,Ann,Roe/u3,student,tl,Tom,Li",
    "German Excel": "sep=;/Klasse 7b;;/;;/Name;Vorname;Note/Moss;Ida;1,5/Li;Tom;2,0/Stand: Mai;;",
    "French": "Nom;Prénom/Moss;Ida/Li;Tom",
    "Spanish": f"Nombre;Apellidos;Correo/Ida;Moss;{IDA}/Tom;Li;{TOM}",
    "Spanish Moodle": f'Apellido(s),Nombre,"Dirección de correo",Rol/Moss,Ida,{IDA},Estudiante/'
    f"Roe,Ann,ar@school.example,Profesor/Li,Tom,{TOM},Estudiante/Promedio general,,,",
    "two surnames": "Primer apellido;Segundo apellido;Nombre/Moss;Paz;Ida/Li;Sol;Tom",
    "Mexican surnames": "APELLIDO MATERNO,APELLIDO PATERNO,NOMBRE(S)/Paz,Moss,Ida/Sol,Li,Tom",
    "short surnames": "Nombre;Ap. Paterno;Ap. Materno/Ida;Moss;Paz/Tom;Li;Sol",
    "bare surnames": "Paterno;Materno;Nombre/Moss;Paz;Ida/Li;Sol;Tom",
    "a Spanish list": "Lista de alumnos/Ida Moss/Tom Li",
    "a Spanish year": "1º ESO A/Nombre/Ida Moss/Tom Li",
    "numbered surnames": "Apellido2;Apellido1;Nombre/Paz;Moss;Ida/Sol;Li;Tom",
    "ordinal surnames": "1.er apellido;2.º apellido;Nombre/Moss;Paz;Ida/Li;Sol;Tom",
    "two given names": "Segundo nombre;Primer nombre;Apellido/Luz;Ida;Moss/Noé;Tom;Li",
    "whole name and surname": "Apellidos;Nombre completo/Moss;Ida Moss/Li;Tom Li",
    "a Spanish title": "Lista de clase/Nombre y apellidos/Ida Moss/Tom Li",
    "a Spanish form": "Marca temporal,¿Cuál es tu nombre?/ayer,Ida Moss/hoy,Tom Li",
    "a tutor first": "Nombre del tutor;Nombre del alumno/Al Moss;Ida Moss/Bo Li;Tom Li",
    "German": "Vorname,Nachname/Ida,Moss/Tom,Li",
    "spaced commas": "First name, Last name/Ida, Moss/Tom, Li",
    "name and forename": "Name,First name/Ida Moss,Ida/Tom Li,Tom",
    "parents": f"Parent name,Student name,Email/Al Moss,Ida Moss,{IDA}/Bo Li,Tom Li,{TOM}",
    "notes over lines": 'Name,Notes/Ida Moss,"Sits at/the front"/Tom Li,',
    "no heading": f"1,Ida,Moss,{IDA}/2,Tom,Li,{TOM}",
    "no heading, tabs": "Ida\tMoss/Tom\tLi",
    "no heading, houses": "Ida Moss,Blue/Tom Li,Blue",
    "a class after the address": f"Ida Moss <{IDA}>,7B/Tom Li <{TOM}>,7B",
    "a house after the address": f"Ida Moss <{IDA}>, Blue/Tom Li <{TOM}>, Red",
    "unknown headings": "Nr;Kind;Punkte/1;Ida Moss;3/2;Tom Li;4",
    "two tables with titles": "Name,ID/Ida Moss,1/Biology/Name,ID/Tom Li,2",
    "numbers under Student": "Student,Name/1001,Ida Moss/1002,Tom Li",
    "logins under Student": "Student,Name/imoss,Ida Moss/tli,Tom Li",
    "only spaces between people": f"Ida Moss <{IDA}> Tom Li <{TOM}>",
    "only spaces, addresses first": f"{IDA} Ida Moss {TOM} Tom Li",
    "a bare semicolon": "Ida Moss;Tom Li",
    "no heading, roles": "Ida Moss,Student/Tom Li,Student",
    "no heading, addresses first": f"{IDA};Ida Moss;7B/{TOM};Tom Li;7B",
    "an unknown heading": f"Oppilas\tEmail/Ida Moss\t{IDA}/Tom Li\t{TOM}",
    "a name beside a surname": "Name,Surname/Ida,Moss/Tom,Li",
    "a whole name beside a surname": "Name,Surname/Ida Moss,Moss/Tom Li,Li",
    "a title that reads as a heading": "Student list/Teacher:,Ann Roe/Name,ID/Ida Moss,1/Tom Li,2",
    "names and addresses in turn": f"Ida Moss, {IDA}, Tom Li, {TOM}",
    "Word": "1.\tIda Moss/2.\tTom Li",
    "Gmail": f'Ida Moss <{IDA}>, "Tom Li" <{TOM}>,',
    "Outlook": f"From: Ann <ar@school.example>/To: Ida Moss <{IDA}>; 'Tom Li' <{TOM}>/Subject: Hi",
    "Outlook's names": "Ida Moss; Tom Li",
    "names after To": "To: Ida Moss, Tom Li",
    "folded": f"To: Ida Moss <{IDA}>, Tom/ Li <{TOM}>",
    "one to a line": f"Ida Moss ({IDA})/Tom Li - {TOM}",
    "mailto": f"Ida Moss [mailto:{IDA}]; Tom Li <{TOM}<mailto:{TOM}>>",
    "an address in the cell": f"Name\tClass/Ida Moss <{IDA}>\t7B/Tom Li <{TOM}>\t7B",
}


@pytest.mark.parametrize("source", EXPORTS)
def test_an_export_gives_its_students(source):
    assert names(EXPORTS[source]) == ["Ida Moss", "Tom Li"]


@pytest.mark.parametrize(
    "text",
    [
        "Student/    Points Possible/Moss, Ida/Li, Tom/Student, Test",
        'Student,ID,Section,Quiz (7)/,,,Manual Posting/    Points Possible,,,10/"Moss, Ida",1,7B,9/'
        '"Li, Tom",2,7B,8/"Student, Test",3,7B,',
        "Student\tID/Points Possible\t/Moss, Ida\t1/Li, Tom\t2/Student, Test\t3",
        "Section;ID;Student/;;Points Possible/Blue;1;Moss, Ida/Red;2;Li, Tom/Red;3;Student, Test",
        "Apellidos, Nombre/Moss, Ida/Li, Tom",
        "Apellidos y nombres;Grupo/Moss, Ida;Azul/Li, Tom;Rojo",
        "Name,Class/Moss, Ida,7B/Li, Tom,7B",
        "Last, First/Moss, Ida/Li, Tom",
        "Student Name (Last, First)/Moss, Ida/Li, Tom",
        "LastFirst;Grade/Moss, Ida;7/Li, Tom;7",
        f'Moss, Ida <{IDA}>; "Li, Tom" <{TOM}>',
        f'"Moss, Ida" <{IDA}>, Li, Tom <{TOM}>',
        "Moss, Ida; Li, Tom",
    ],
)
def test_a_comma_inside_a_name_stays(text):
    assert names(text) == ["Moss, Ida", "Li, Tom"]


@pytest.mark.parametrize(
    "heading",
    ["Alumno/a", "ALUMNO(A)", "Alumnos/as", "Estudiante", "Alumnado", "Nombre del alumno o alumna"],
)
@pytest.mark.parametrize("other", ["", "Correo electrónico", "correo electronico", "Equipo"])
def test_spanish_words_for_a_student_head_the_names(heading, other):
    rows = [(other, heading), ("Azul", "Ida Moss"), ("Rojo", "Tom Li")]
    entries = read_roster(
        "\n".join(";".join(row if other else row[1:]) for row in rows), 50
    ).entries
    assert [entry.name for entry in entries if not entry.reason] == ["Ida Moss", "Tom Li"]


def test_students_named_like_a_part_of_a_spanish_heading_get_seats():
    assert names("Segundo/Pila/Tu/La O") == ["Segundo", "Pila", "Tu", "La O"]


@pytest.mark.parametrize(
    "text",
    [
        "Zoë/李雷/Lee, Ann",
        "\ufeffStudent name\r\nZoë\r\n\r\n李雷 \r\nLee, Ann\r\n",
        'Class 7B;;/;;/"Name";;/"Zoë";;/"李雷";;/"Lee, Ann";;',
        "Maths//Name/Zoë/李雷/Lee, Ann",
        "\tZoë\t\r\t李雷\t\rLee, Ann\t",
        "```/1. Zoe\u0308/2) 李雷/- Lee,  Ann/```",
        f"Zoë,7B/李雷 <{IDA}>/Lee, Ann",
    ],
)
def test_a_list_as_people_type_it(text):
    assert names(text) == ["Zoë", "李雷", "Lee, Ann"]


@pytest.mark.parametrize(
    "heading",
    [
        "Vorname,Nachname",
        "Preferred Name",
        "Name of Student",
        "Last, First",
        "Learner",
        "姓名",
        "Pupil’s full name:",
        "Nom de l'élève",
        "FIRSTNAME",
        "Known as",
        "Students",
        "Your name",
        "What is your name?",
        "Please enter your full name",
        "Candidate",
    ],
)
def test_a_heading_gets_no_seat(heading):
    assert names(f"{heading}/Ida/Tom") == ["Ida", "Tom"]
    assert skipped(f"{heading}/Ida/Tom") == {1: "This is a heading."}


@pytest.mark.parametrize(
    "text",
    [
        "Ida/Tom/Student/Uma",
        "Ida/Learner/Date",
        "Ida 7B/Tom 7B/Student/Uma",
        "Ida 7B/Student/Uma 8C",
        "Year 7/Year 8",
        "Ida Moss/Tom Lee/Lee; Ann/Uma",
        "Van Dyke,Ida/De Souza,Tom/Roy,Uma",
        "Lee,Ann/Roy,Uma",
        "Van Dyke, Mary Ann/Roy, Uma",
        "Christian/Nick/Des",
        "Student 1/Student 2",
        "007/=1+1/@ida",
        '"Ace" Lee/"Bo/Cy',
        "King, Martin, Jr./Lee, Ann",
    ],
)
def test_names_that_only_look_like_something_else(text):
    assert names(text) == text.split("/")


def test_one_line_may_hold_many_people():
    for separator in (", ", "\t", "、"):
        assert names(separator.join(["Ada", "Bo", "Cy"])) == ["Ada", "Bo", "Cy"]
    assert names(f'"Al; \\"Ace\\"" <{IDA}>, Bo <{TOM}>') == ['Al; "Ace"', "Bo"]
    assert names("Lovelace, Ada") == ["Lovelace, Ada"]


@pytest.mark.parametrize(
    "text",
    [
        "To: Ida Moss; Tom Lee;/Uma Roy; Ann Lee",
        "To: Ida Moss, Tom Lee,/Uma Roy, Ann Lee",
        "Ida Moss; Tom Lee/Uma Roy; Ann Lee",
        "Ida Moss, Tom Lee, Uma Roy/Ann Lee",
        "Class 7B/Ida Moss; Tom Lee; Uma Roy; Ann Lee",
        "History 7B/Student/Ida Moss;Tom Lee;Uma Roy/Ann Lee",
        f"To: Ida Moss, Tom Lee <{TOM}>, Uma Roy, Ann Lee",
    ],
)
def test_several_lines_may_hold_several_people(text):
    assert names(text) == ["Ida Moss", "Tom Lee", "Uma Roy", "Ann Lee"]


def test_a_surname_of_two_words_keeps_its_forename():
    assert names("Van Dyke\tIda/De Souza\tTom/Roy\tUma")[0] == "Van Dyke Ida"
    assert names(f"Van Dyke, Mary Ann <{IDA}>") == ["Van Dyke, Mary Ann"]


def test_two_students_with_one_forename_get_a_seat_each():
    assert names("Name,Surname/Ida,Moss/Ida,Berg") == ["Ida Moss", "Ida Berg"]
    assert names("Name,Surname/Anna Lise,Li/Anna Lise,Ann") == ["Anna Lise Li", "Anna Lise Ann"]


def test_a_footer_under_the_ids_is_no_student():
    assert skipped("ID,Name/1,Ida Moss/Page 1 of 1,")[3] == "This is a title or a note."


def test_ids_never_stand_in_for_an_empty_column_of_names():
    assert names("Name,ID/,1/,2") == []


def asks_for_columns(text, *columns):
    return read_roster(text.replace("/", "\n"), 50, columns).guessed


def test_with_no_heading_the_teacher_is_asked_for_the_columns():
    table = "Ida Moss\tTom Lee\t7B/Uma Roy\tAnn Lee\t7B"
    assert (names(table), asks_for_columns(table)) == (["Ida Moss", "Uma Roy"], True)
    assert not asks_for_columns(table, 1)
    left_out = [(entry.line, entry.text) for entry in read(table) if entry.reason]
    assert left_out == [(1, "Tom Lee"), (2, "Ann Lee")]
    assert not any(entry.reason for entry in read(table, 1))
    assert (names(roles := "Ida\tStudent/Tom\tStudent"), skipped(roles)) == (["Ida", "Tom"], {})
    assert not asks_for_columns(f"Name\tParent\tClass/{table}")
    assert not asks_for_columns("Ida Moss/Lee, Ann")


@pytest.mark.parametrize(
    ("text", "line", "question"),
    [
        ("Kind;Punkte/Ida Moss;3/Tom Li;4", 1, "Is this a student?"),
        ("ID,Name/4101,Ida Moss/4102,Tom Li/,Page 1 of 1", 4, "Is this a student?"),
        ("History 7B/Ida Moss/Tom Li", 1, "Is this a student?"),
        ("Ida/Tom/Student/Uma", 3, "Is this a student?"),
        ("Name,Class/Moss,Ida,7B/Tom Li,7B", 2, "Is the name whole?"),
        (f"Name,ID/Ida Moss,1/Tom Li,{TOM}", 3, "email address"),
        ("Name;ID/Ida Moss;1,23457E+11/Tom Li;2", 2, "rounded"),
        (f"Name,ID/Ida Moss,{'1' * 65}/Tom Li,2", 2, "over 64"),
    ],
)
def test_a_doubt_is_a_question_and_costs_nobody_a_seat(text, line, question):
    [asked] = [entry for entry in read(text) if entry.doubt]
    assert (asked.line, asked.reason, asked.school_id) == (line, None, "")
    assert question in str(asked.doubt)


NAMES = [
    "José",
    "Íñigo Peña",
    "Ángel",
    "Zoë",
    "Łukasz",
    "Иван",
    "李雷",
    "O’Neil",
    "Nguyễn",
    "Adrià",
]


@pytest.mark.parametrize("name", NAMES)
def test_a_garbled_name_is_pointed_out_with_its_spelling(name):
    as_windows_shows = "".join(
        bytes([b]).decode("cp1252", "ignore") or chr(b) for b in name.encode()
    )
    [entry] = read(as_windows_shows + "s")
    assert ("garbled" in str(entry.doubt), entry.suggestion) == (True, name + "s")


def test_only_garbled_names_are_pointed_out():
    assert read("Jos√© Mu√±oz")[0].suggestion == "José Muñoz"
    assert all(entry.doubt for entry in read("Jos\ufffd/?ukasz/??"))
    sound = read("/".join([*NAMES, "JOÃO", "Ângela", "JOSÉ’S", "D’Éon", "Ægir Þór"]))
    assert [entry.name for entry in sound if entry.doubt or entry.suggestion] == []


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("Name,Student ID/Ida,00412/Tom,", ["00412", ""]),
        ("Name,ID/Ida,4102.0/Tom,41.02", ["4102", "41.02"]),
        ("Name,ID/Ida,#VALUE!/Tom,-/Uma,NaN/Bo,NA1", ["", "", "", "NA1"]),
        *(
            (f"Name,{heading}/Ida,1/Tom,2", ["1", "2"])
            for heading in ("ID No.", "SID", "Pupil Ref", "OrgDefinedId", "Identificador")
        ),
        ("Student #,Name/S1,Ida/S2,Tom", ["S1", "S2"]),
        ("Student,ID,SIS User ID,SIS Login ID/Ida,71,S1,im/Tom,72,S2,tl", ["71", "72"]),
        ("ID,Name,Student number/1,Ida,S1/2,Tom,S2", ["S1", "S2"]),
        ("Nº;Alumno;Nº de expediente/1;Ida;0071/2;Tom;0072", ["0071", "0072"]),
        ('Name,ID/Ida,="00412"/Tom,\'007', ["00412", "007"]),
        ("School ID,Name,User ID/9,Ida,1/9,Tom,2/9,Uma,3", ["1", "2", "3"]),
        (f"Name,User ID/Ida,{IDA}/Tom,{TOM}", ["", ""]),
        ("Nº,Name,Parent ID/1,Ida,7/2,Tom,8", ["", ""]),
        ("Nia,Moss,1/Tom,Nie,2", ["", ""]),
    ],
)
def test_ids_are_found_by_their_heading(text, ids):
    assert [entry.school_id for entry in read(text) if not entry.reason] == ids


def test_only_an_id_tells_apart_two_students_with_one_name():
    text = "Name,ID/Sam,/Sam,1/Sam,2/Sam,2/Bo,1"
    causes = {1: "heading", 2: "Add an initial", 5: "on line 4 too", 6: "Line 3 has this id"}
    assert skipped(text).keys() == causes.keys()
    assert all(cause in skipped(text)[line] for line, cause in causes.items())


def test_no_name_of_any_list_vanishes_unreported():
    dice = Random(6)
    forms = ["{0}", "{0} {1}", "{0} {1}", "{1}, {0}", '"{1}, {0}"', "{0} {1} <{2}@school.example>"]
    for _ in range(300):
        words = (f"Q{a}{b}x" for a in "abcdefgh" for b in "abcdefgh")
        styles = dice.sample(forms, dice.randint(1, 2))
        separators = dice.sample([";", "; ", ",", ", ", "\t", " "], dice.randint(1, 2))
        lines = [
            dice.choice(separators).join(
                dice.choice(styles).format(next(words), next(words), dice.random())
                for _ in range(dice.randint(1, 4))
            )
            + dice.choice(["", "", ";", ",", ",7B"])
            for _ in range(dice.randint(1, 4))
        ]
        text = dice.choice(["", "", "To: ", "Class 7B/", "Name/"]) + "/".join(lines)
        told = " ".join(entry.text if entry.reason else entry.name for entry in read(text))
        assert set(re.findall("Q..x", text)) <= set(re.findall("Q..x", told)), text


def test_one_bad_line_does_not_sink_the_rest():
    text = f'Ida/{"x" * 31}/IDA/{TOM}/"Ann/Lee"/Name/Uma'
    causes = {2: "at most 30", 3: "Line 1 has", 4: "no name", 5: "several lines", 7: "heading"}
    assert names(text) == ["Ida", "Uma"]
    assert skipped(text).keys() == causes.keys()
    assert all(cause in skipped(text)[line] for line, cause in causes.items())


def test_a_student_who_is_listed_twice_needs_no_initial():
    assert not any(entry.needs_mending for entry in read(EXPORTS["Teams"]))


def test_the_teacher_may_choose_the_columns_but_never_gets_an_address():
    table = EXPORTS["Moodle"]
    assert names(table, 2, 1) == ["Moss Ida", "Li Tom"]
    assert (names(table, 1, 3), names(table, 3)) == (["Ida", "Tom"], [])
    with pytest.raises(Refusal, match="column 9"):
        names(table, 9)


@pytest.mark.parametrize("separator", ["\n", ", "])
def test_too_many_names_are_refused(separator):
    for count, cause in ((51, "at most 50 seats"), (301, "limit is 300")):
        with pytest.raises(Refusal, match=cause):
            names(separator.join(f"Pupil {number}" for number in range(count)))


PIECES = [*'\n\n\n\t",; <>\0\u0301\u200b', "Ida", "Li", "7", "Name", "Student", "To:", IDA]


@settings(derandomize=True, database=None, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=25).map("".join))
def test_in_any_text_no_line_vanishes_and_no_address_is_seated(text):
    with suppress(Refusal):
        entries = check_entries(read_roster(text, 50).entries, 50)
        seated = [entry.name for entry in entries if not entry.reason]
        assert [read_nickname(name) for name in seated] == seated
        assert len(set(map(name_key, seated))) == len(seated)
        assert "school.example" not in "".join(seated)
        reported = {e.line + n for e in entries for n in range(e.text.count("\n") + 1)}
        lines = enumerate(text.splitlines(), 1)
        assert {number for number, line in lines if any(map(str.isalnum, line))} <= reported


@pytest.mark.parametrize(
    ("heading", "kept", "left_out"),
    [
        ("role", ["student", ""], ["guardian", "aide", "parent", "proctor", "administrator"]),
        ("Role", ["Student", "Student"], ["Student Teacher", "Librarian"]),
        ("Enrollment Type", ["StudentEnrollment", "Learner"], ["TaEnrollment", "Course Designer"]),
        ("Rol", ["Alumna", "Estudiante"], ["Tutor legal", "Madre", "Auxiliar", "Profesor(a)"]),
        ("status", ["active", ""], ["tobedeleted", "inactive", "Withdrawn", "Transferred out"]),
        ("Status [READ ONLY]", ["Active", "Invited"], ["Suspended", "completed"]),
        ("role", ["student", ""], ["Coach", "Sibling", "Paraprofessional", "Mother"]),
        ("Status", ["Active", "Part-time"], ["Former"]),
        ("Status", ["Absent", "Completed"], ["Not enrolled"]),
        ("Situación", ["Activa", "Matriculado"], ["Baja", "Retirada", "No activo"]),
        ("Estado", ["Jalisco", "Baja California"], []),
    ],
)
def test_only_current_students_get_seats(heading, kept, left_out):
    people = [
        "Ida,Moss",
        "Tom,Li",
        *(f"Ann,{surname}" for surname in ("Roe", "Poe", "Loe", "Doe", "Coe")),
    ]
    rows = (f"{value},{name}" for value, name in zip(kept + left_out, people, strict=False))
    table = "/".join([f"{heading},First Name [Required],Last Name [Required]", *rows])
    assert names(table) == ["Ida Moss", "Tom Li"]
    for line, value in enumerate(left_out, 4):
        assert value in skipped(table)[line]
