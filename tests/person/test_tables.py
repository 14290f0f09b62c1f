"""No table that names a session is forgotten by a merge, an export or a deletion."""

import pytest

from tests.person.people import do_everything, get_pass, sign_in
from tests.support import learning
from tests.support.sql import count_rows, run_sql
from webapp.infra.tables import metadata
from webapp.person.tables_of_work import NOT_WORK, WORK
from webapp.players.retention import columns_naming_a_session


def owners(app, column):
    return {row[0] for row in run_sql(app, f"SELECT {column.name} FROM {column.table.name}")}


def do_the_rest(player):
    left = player.play(player.start(preset="expert", deal="classic"), "5 5")
    player.start(replaces=left["id"])
    learning.blunder(player)
    learning.work(player, "0", None)
    player.post(f"/trail/{player.get('/trail').json['next']}/play")


def test_every_column_that_names_a_session_is_listed(app):
    named = set(map(str, columns_naming_a_session()))
    assert named == set(map(str, WORK | NOT_WORK)), "Add it to webapp/person/tables_of_work.py"
    by_name = {
        str(column)
        for table in metadata.tables.values()
        for column in table.c
        if column.name in ("session_id", "person_id", "browser_id", "player_id")
    }
    assert by_name <= named, "Give it a foreign key to sessions, or NAMES_A_SESSION"


@pytest.mark.both_databases
def test_every_kind_of_work_is_merged_exported_and_deleted(app, player, friend):
    for one, name in ((player, "Ada"), (friend, "Bo")):
        do_everything(one, name)
        do_the_rest(one)
    lasting = {column: key for column, key in WORK.items() if key}
    for column in lasting:
        assert len(owners(app, column)) == 2, f"do_the_rest must fill {column}"
    sign_in(friend, get_pass(player))
    ((person,),), exported = run_sql(app, "SELECT person_id FROM passes"), friend.get("/me/export")
    for column, key in lasting.items():
        assert owners(app, column) == {person} and exported.json[key], column
    assert exported.json.keys() >= set(filter(None, NOT_WORK.values()))
    assert friend.post("/me/delete").json["deleted"]
    assert not any(owners(app, column) for column in (*WORK, *NOT_WORK) if column.nullable is False)
    # The other browser's, which is empty.
    assert count_rows(app, "sessions") == 1


def test_the_export_has_a_stops_game_and_leaves_out_a_runs_open_puzzle(player):
    learning.work(player, "1111")
    game_id = learning.blunder(player)
    learning.work(player, "1", None)
    learning.start(player, None)
    stop = player.get("/trail").json["next"]
    begun = player.post(f"/trail/{stop}/play").json
    exported = player.get("/me/export").json
    (game,) = (one for one in exported["games"] if one["id"] == begun["id"])
    assert (game["stop"], game["link"], game["layout"]) == (stop, begun["link"], None)
    assert [one["game_id"] for one in exported["puzzles"]] == [game_id, None, None, None, None]
    assert [(one["stop"], one["stars"]) for one in exported["stars"]] == [(stop, 0)]
    assert [(one["game_id"], one["turn"]) for one in exported["own_mistakes"]] == [(game_id, 2)]
    assert (exported["practice"]["score"], exported["practice"]["misses"]) == (1, 0)
