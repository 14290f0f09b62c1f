"""The words that school systems put above and among the names."""

import re
import unicodedata
from typing import Literal

from webapp.engine.text import quoted
from webapp.sentences import Text, msg

Kind = Literal["full", "first", "last", "preferred", "second", "other"]
"""A second surname only orders the names, since a seat is called as a teacher would say it."""
NAME_KINDS: tuple[Kind, ...] = ("full", "first", "last", "preferred")

_WHOSE = (
    "student students pupil pupils learner learners participant participants child children "
    "candidate candidates trainee trainees respondent respondents delegate delegates "
    "member members attendee attendees schuler schulerin schulerinnen schulers eleve eleves "
    "etudiant alumno alumna alumnos alumnas alumnado estudiante estudiantes participante "
    "participantes aluno leerling 学生 生徒 ученик"
)
_PEOPLE = frozenset(_WHOSE.split())
_WORDS: dict[Kind, str] = {
    "full": "name names namen nom noms naam namn navn 姓名 氏名 名前 이름 фио الاسم",
    "first": (
        "first forename forenames vorname vornamen prenom prenoms nombre nombres nome voornaam "
        "fornamn fornavn etunimi imie имя 名"
    ),
    "last": (
        "last surname surnames nachname familienname famille apellido apellidos cognome sobrenome "
        "apelido achternaam efternamn efternavn etternavn sukunimi nazwisko фамилия 姓"
    ),
    "preferred": "nickname nicknames rufname roepnaam apodo known",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}
# These count only beside a word above, since Christian and Nick are students.
_QUALIFIERS: dict[str, Kind | None] = {
    **dict.fromkeys(("given", "christian", "fore"), "first"),
    **dict.fromkeys(("family", "sur"), "last"),
    **dict.fromkeys(("preferred", "chosen", "nick", "preferido"), "preferred"),
    **dict.fromkeys(("full", "display", "legal", "sortable", "complet", "completo", "list")),
    **dict.fromkeys(("s", "of", "the", "and", "as", "de", "del", "des", "du", "l", "et", "und")),
    # Alumno/a, Nombre y apellidos, Nombre de pila, Primer apellido, Apellido paterno.
    **dict.fromkeys(("a", "o", "y", "la", "el", "los", "pila", "primer", "paterno", "completos")),
    **dict.fromkeys(("lista", "listado")),
    # A form's question.
    **dict.fromkeys(("what", "is", "your", "please", "enter", "type", "write", "here", "votre")),
    **dict.fromkeys(("cual", "es", "tu", "tus", "escribe")),
}
_SURNAMES: dict[Kind, str] = {
    "last": r"apellido ?1|1 ?(er|o)? apellido|(ap )?paterno",
    "second": r"apellido ?2|(2 ?(o|do)?|segundo) apellido|((apellido|ap) )?materno",
}
# The likeliest first. Canvas matches an imported mark by its own ID, and not by SIS User ID.
_IDS = (
    r"(student|pupil|learner|school|admission|candidate|roll) ?(id|number|no|num|code|ref)"
    r"( number| sis)?|id ?(number|no|escolar)"
    r"|(numero|no|num) (de )?(id|identificacion|matricula|expediente|control)"
    r"|(id|codigo|numero|no) (del? )?(alumn[oa]|estudiante)|matrikel(nummer|nr)|schuler ?(id|nr)",
    r"id",
    r"(s|sis|sis user|user|sourced|local|org defined) ?id|upn|adno"
    r"|nia|nie|matricula|expediente|codigo|identificador",
)
_OTHER = re.compile(
    r"e ?mail( address(es)?)?|user ?name|number|class|klasse|section|roles?|rol|segundo nombre"
    r"|(direccion de )?correo( electronico)?|(nombre de )?usuario|clase|grupo|curso|"
    + "|".join(_IDS[:2])
)
# A chat's code fence, a CSV file's note of its separator, or a mail's other fields.
_NOTE = re.compile(r'"?(```|sep=|(from|sent|date|subject|reply-to):)', re.IGNORECASE)
_CLASS = re.compile(
    r"(class|classe|klasse|year|grade|period|form|clase|grupo|curso|grado):? \d\w*\W*",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"\b(class|klasse|list|roster|register|year|grade|period|group|section|term"
    r"|report|export|exported|total|school|room|club|maths?|science|mr|mrs|ms|miss"
    r"|lista|listado|clase|grupo|curso|grado|colegio|escuela|profesora?)\b|\d\.?[º°]|:|^#"
    r"|\b(\d\d?[a-z]|\d{4})\b|^\d\. ",
    re.IGNORECASE,
)
_NO_STUDENT = re.compile(
    r"points( possible)?|student test|test student|manual posting|muted|read only|date|total"
    r"|((class|overall|group) )?average"
    r"|puntos( posibles)?|fecha|promedio( general)?|(promedio|media) de( la clase|l grupo)"
    r"|estudiante de prueba"
)
# For a column of roles and one of statuses: its heading, a student's words, others' words, and
# words that are others' too if some row shows that the column is of this kind.
_ROLE = (
    r"((user|course|class|enroll?ment|member|account) )?(roles?|type)( name)?"
    r"|(rol|roles|tipo|perfil)( de(l)? (usuario|curso))?|cargo|funcion",
    r"students?|pupils?|learners?|alumn[oa]s?|estudiantes?",
    r"teachers?|instructor|organi[sz]er|owner|observer|manager|ta|guardian|parent|relative|aide"
    r"|assistant|admin(istrator)?|proctor|staff|faculty|designer|counsell?or|principal"
    r"|profesora?|docente|maestr[oa]|organizadora?|tutora?|padre|madre|familiar|apoderad[oa]"
    r"|acudiente|auxiliar|ayudante|administradora?|observadora?|directora?|orientadora?"
    r"|mother|father|care(giver|r)|paraprofessional",
    r"\w+",
)
_STATUS = (
    r"((student|user|enroll?ment|account) )?status|enroll?ment( state)?"
    r"|(estado|estatus|situacion)( del?( la)? \w+)?|matricula",
    r"active|enroll?ed|current|invited|pending|new|(activ|matriculad|inscrit|nuev)[oa]|alta",
    r"withdrawn?|withdrew|inactive|(to ?be ?)?deleted|dropped|left|leaver|transferred(?! in)"
    r"|graduated|suspended|archived|concluded|unenroll?ed|(not|no) (active|enroll?ed|current)"
    r"|baja(?! cal)"
    r"|(retirad|inactiv|no activ|no matriculad|trasladad|egresad|suspendid|eliminad|anulad)[oa]",
    r"completed|finished|rejected|former|alumn(i|us|a)|exited|expelled|cancell?ed",
)


def kind_of(cell: str) -> Kind | None:
    """What a column with this heading holds. None if it does not read as a heading."""
    if len(cell) > 60 or "@" in cell:
        return None
    words = _plain_words(cell)
    for kind, pattern in _SURNAMES.items():
        if re.fullmatch(pattern, words):
            return kind
    if re.search(r"\d", cell):
        return None
    if _OTHER.fullmatch(words):
        return "other"
    parts = [
        part
        for word in words.split()
        for part in ([word] if word in _KINDS else re.split("(?<=.)(?=names?$)", word))
    ]
    named = [part for part in parts if part not in _PEOPLE]
    known = all(part in _KINDS or part in _QUALIFIERS for part in named)
    if not known or all(part in _QUALIFIERS for part in parts):
        return None
    kinds = {_KINDS.get(part) or _QUALIFIERS[part] for part in named}
    if "last" in kinds:
        return "full" if "first" in kinds else "last"
    if "completo" in named:
        return "full"
    return "preferred" if "preferred" in kinds else "first" if "first" in kinds else "full"


def count_headings(cells: list[str]) -> int:
    """None count unless one is a name's, or they are two. A row with an address is a person's."""
    kinds = list(filter(None, map(kind_of, cells)))
    is_a_person = any("@" in cell for cell in cells) or is_no_student(" ".join(cells[:2]))
    return len(kinds) if not is_a_person and (kinds[1:] or {*kinds} & {*NAME_KINDS}) else 0


def is_vague(heading: str) -> bool:
    """A word such as “Student” is a heading only where a heading belongs."""
    return _plain_words(heading) in (*_PEOPLE, "first", "last", "known")


def leads_with_surname(heading: str) -> bool:
    """As “Apellidos y nombre” does, over names that may have no comma."""
    return kind_of(_plain_words(heading).partition(" ")[0]) == "last"


def id_headings(row: list[str]) -> list[int]:
    """The indexes of those that may head ids, from the likeliest."""
    words = list(enumerate(map(_plain_words, row)))
    return [index for ids in _IDS for index, heading in words if re.fullmatch(ids, heading)]


def is_title(text: str) -> bool:
    return "@" not in text and bool(_TITLE.search(text))


def is_note(text: str, last: str | None) -> bool:
    """The first line comes with the `last`: “Year 7” is a note, unless that is named so too."""
    return bool(_NOTE.match(text) or (last and _CLASS.fullmatch(text) and not _CLASS.match(last)))


def is_no_student(name: str) -> bool:
    """A gradebook's rows of points and averages, and Canvas's stand-in student."""
    return bool(_NO_STUDENT.fullmatch(_plain_words(name))) and not re.search(r"\d", name)


def why_left_out(heading: str, cells: list[str]) -> dict[str, Text]:
    """By the cells of a column that show someone to be no current student."""
    title = _plain_words(heading)
    if not (kind := next((one for one in (_ROLE, _STATUS) if re.fullmatch(one[0], title)), None)):
        return {}
    wanted, unwanted, suspect = (
        {cell for cell in {*cells} if re.search(rf"\b({words})\b", _plain_words(cell))}
        for words in kind[1:]
    )
    return {
        cell: msg("This is not a student: the role is {role}.", role=quoted(cell))
        if kind is _ROLE
        else msg("This student’s status is {status}.", status=quoted(cell))
        for cell in unwanted | (suspect - wanted if wanted - unwanted else set())
    }


def _plain_words(text: str) -> str:
    """In lower case, without accents or punctuation. `LastFirst` is two words."""
    spaced = unicodedata.normalize("NFKD", re.sub("(?<=[a-z])(?=[A-Z])", " ", text[:60]))
    spaced = re.sub("(?<=.)#$", " number", spaced)
    # Google's headings end in notes such as [Required].
    bare = re.sub(r"[\u0300-\u036f]|(?<= )\[.*\]$", "", spaced)
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare).casefold()))
