"""Visits to the "You" page, and those that it leads to, in every state."""

from tests.classroom.school import Teacher
from tests.person.people import do_everything, get_pass, sign_in
from tests.support import learning
from tests.support.player import Player


def use_a_pass(app):
    def look(player):
        for url in ("/", "/me", "/me/enter", "/me/delete"):
            player.visit(url)
            player.get(url)

    def send(player, url, **fields):
        player.client.post(url, data=fields, follow_redirects=True)

    teacher, shared = Teacher(app, "Zzclass"), Player(app)
    look(shared)
    learning.work(shared, "1")
    shared.post("/join", code=teacher.code, name="Zzada")
    do_everything(teacher, "Zzbo", "Zzclub")
    for player in (teacher, shared):
        look(player)
    send(teacher, "/me/pass", stamp="zz")
    send(shared, "/me/pass", stamp="no pass")
    code = get_pass(teacher)
    shared.visit("/me/enter?refused=too_many_guesses"), shared.visit("/me/enter?refused=zz")
    send(shared, "/me/enter", pass_code="zz")
    send(shared, "/me/enter", pass_code="zz", stamp="zz")
    send(shared, "/me/enter", pass_code=code, merge=0)
    sign_in(Player(app), code)
    for player in (teacher, shared):
        look(player)
    teacher.visit(f"{teacher.host}/settings")
    teacher.visit(Teacher(app, "Zzother").host)
    send(shared, "/me/leave")
    send(teacher, "/me/pass")
    send(teacher, "/me/delete")
