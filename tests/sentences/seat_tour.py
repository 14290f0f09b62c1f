"""The pages of a shared computer and of the waiting list, for the pseudo-locale's tour."""

from io import BytesIO

from tests.classroom.assignments.set_work import assign, in_days, master
from tests.classroom.school import Teacher
from tests.classroom.seats.test_cards import card_of
from tests.classroom.seats.test_roster_files import workbook
from tests.support.learning import FIRST
from tests.support.player import Player


def share_a_computer(app):
    teacher, newcomer = Teacher(app, "Zzclass"), Player(app)
    ada, students = teacher.admit("Zzada"), f"{teacher.host}/students"
    teacher.do("/students", roster="Zzbo")
    newcomer.client.post("/join", data={"code": teacher.code, "name": "Zzada"})
    teacher.open(lobby=1, locked=1)
    ada.visit("/rules"), ada.visit("/join?refused=1"), teacher.visit(teacher.host)
    teacher.do("/rounds/start")
    ada.visit("/rules"), ada.begin()
    ada.client.post(f"{ada.class_page}/play", data={"as_seat": "0"})
    for name, had_seat in (("Zzada", 0), ("Zzbo", 0), ("Zzcy", 0), ("Zzcy", 1)):
        fields = {"code": teacher.code, "name": name, "wait": 1, "had_seat": had_seat}
        Player(app).client.post("/join", data=fields, follow_redirects=True)
    teacher.visit(teacher.host)
    teacher.visit(f"{teacher.host}/waiting/{teacher.see('/waiting')['waiting'][-1]['id']}")
    teacher.visit(f"{students}/remove"), teacher.visit(f"{students}?removed=1")
    for name in ("Zzada", "Zzbo"):
        chosen = {"student": teacher.student(name)["id"], "preview": 1}
        teacher.client.post(f"{students}/remove", data=chosen)
    _come_by_card_and_link(app)
    _update_a_class_list(app)


def _update_a_class_list(app):
    teacher = Teacher(app, "Zzlist")
    students = f"{teacher.host}/students"
    teacher.admit("Zzada"), teacher.admit("Zzbo Zzli")
    teacher.do("/students", roster="Zzcy,1\nZzdi,2\nZzdi,3\nZzed,04", id_column=2)
    rows = [("Zzada", 5), ("Zzli Zzbo", 6), ("Zzcyril", 1), ("Zzed", 4), ("ZzÃ©", 7)]
    rows += [("Zzlong " * 5, 8), ("Zzfay", 7), ("Zzgus", "1" * 65), ("Zzhal", "zz@zz.example")]
    book = workbook(rows, lambda book: book.create_sheet("Zzother"))
    sent = {"roster": (BytesIO(book), "zz.xlsx"), "id_column": 2, "preview": 1}
    teacher.client.post(students, data=sent)
    leaver = teacher.student("Zzcy")["id"]
    teacher.client.post(
        students, data={"edited": 1, "name-0": "Zzed", "tick-0": 1, "student": leaver}
    )
    Player(app).post("/join", code=teacher.code, name="Zzdi", wait=1, had_seat=1)
    teacher.visit(f"{students}?added=0")


def _come_by_card_and_link(app):
    teacher, ada = Teacher(app, "Zzcards"), Player(app)
    bo, page = teacher.admit("Zzbo"), f"/classes/{teacher.code}"
    assign(teacher, lesson=FIRST), assign(teacher, opens=in_days(1))
    master(ada), ada.post("/me/pass")
    ada.visit(f"{page}/assignments/1")
    ada.post("/join", code=Teacher(app, "Zzother").code, name="Zzada")
    ada.visit(f"{page}/assignments/1")
    card = card_of(teacher, "Zzbo")
    ada.visit("/join"), ada.visit(card), ada.visit(card[:-1]), bo.visit(page)
    ada.post("/join", code=teacher.code, name="Zzada", bring=1)
    for path in ("", "/assignments/1", "/assignments/2", "/assignments/3"):
        ada.visit(page + path)
    seat = teacher.student("Zzada")["id"]
    for path in ("/markbook", f"/markbook/{seat}", f"/assignments/1/students/{seat}"):
        teacher.visit(teacher.host + path)
    bo.post("/me/pass"), bo.post(card_of(teacher, "Zzada")), bo.visit(page)
    bo.visit(f"{page}/assignments/1"), Player(app).visit(card)
    bo.post(f"{page}/leave"), bo.visit("/join?left=1")
