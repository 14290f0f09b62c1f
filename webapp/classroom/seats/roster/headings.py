"""The words that school systems put above and among the names."""

import re
import unicodedata
from typing import Literal

Kind = Literal["full", "first", "last", "preferred", "other"]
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
_OTHER = re.compile(
    r"e ?mail( address(es)?)?|user ?name|((student|pupil|user) )?(id|number)|class|klasse|section"
    r"|roles?|rol"
    r"|(direccion de )?correo( electronico)?|(nombre de )?usuario|clase|grupo|curso"
    # A seat takes one given name and one surname, as a teacher would say them.
    r"|segundo (nombre|apellido)|((apellido|ap) )?materno"
)
_NUMBERED_SURNAME = re.compile(r"apellido ?([12])|([12]) ?(?:er|o|do)? apellido")
_CLASS_OR_YEAR = re.compile(r"\b(\d\d?[a-z]|\d{4})\b", re.IGNORECASE)
_CLASS_TITLE = re.compile(
    r"(class|classe|klasse|year|grade|period|form|clase|grupo|curso|grado):? \d\w*:?", re.IGNORECASE
)
_TITLE = re.compile(
    r"\b(class|klasse|list|roster|register|year|grade|period|group|section|term"
    r"|report|export|exported|total|school|room|club|maths?|science|mr|mrs|ms|miss"
    r"|lista|listado|clase|grupo|curso|grado|colegio|escuela|profesora?)\b|\d\.?[º°]|:|^#",
    re.IGNORECASE,
)
_NO_STUDENT = re.compile(
    r"points( possible)?|student test|test student|manual posting|muted|read only|date|total"
    r"|((class|overall|group) )?average"
    r"|puntos( posibles)?|fecha|promedio( general)?|(promedio|media) de( la clase|l grupo)"
    r"|estudiante de prueba"
)
_DESCRIPTIONS = {
    *("m", "f", "male", "female", "yes", "no", "student", "teacher", "present", "absent"),
    *("h", "hombre", "mujer", "sí", "alumno", "alumna", "estudiante", "presente", "ausente"),
}


def kind_of(cell: str) -> Kind | None:
    """What a column with this heading holds. None if it does not read as a heading."""
    if len(cell) > 60 or "@" in cell:
        return None
    words = plain_words(cell)
    if numbered := _NUMBERED_SURNAME.fullmatch(words):
        return "last" if "1" in numbered.groups() else "other"
    if words in ("paterno", "ap paterno"):
        return "last"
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


def is_name_heading(cell: str) -> bool:
    return kind_of(cell) in NAME_KINDS


def could_be_a_name(heading: str) -> bool:
    """A word such as “Student” is a heading only where a heading belongs."""
    return plain_words(heading) in (*_PEOPLE, "first", "last", "known")


def is_title(text: str) -> bool:
    return "@" not in text and bool(_TITLE.search(text) or _CLASS_OR_YEAR.search(text))


def may_be_title_or_student(text: str) -> bool:
    """As “History 7B” and “Ida 7B” may."""
    return is_title(text) and not _TITLE.search(text)


def names_a_class(text: str) -> bool:
    return bool(_CLASS_TITLE.fullmatch(text))


def describes_a_student(cell: str) -> bool:
    return cell.casefold() in _DESCRIPTIONS


def is_no_student(name: str) -> bool:
    """A gradebook's rows of points and averages, and Canvas's stand-in student."""
    return bool(_NO_STUDENT.fullmatch(plain_words(name))) and not re.search(r"\d", name)


def plain_words(text: str) -> str:
    """In lower case, without accents or punctuation. `LastFirst` is two words."""
    spaced = unicodedata.normalize("NFKD", re.sub("(?<=[a-z])(?=[A-Z])", " ", text[:60]))
    # Google's headings end in notes such as [Required].
    bare = re.sub(r"[\u0300-\u036f]|(?<= )\[.*\]$", "", spaced)
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare).casefold()))
