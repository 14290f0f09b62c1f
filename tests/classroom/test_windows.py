"""The markbook shows a few assignments and rounds at a time, and leads to all the others."""

import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.classroom.assignments.set_work import assign, in_days
from tests.classroom.school import LESSON, LOSING
from tests.support import learning
from webapp.classroom.assignments.models import Assignment
from webapp.classroom.windows import window_at
from webapp.infra.database import Transaction

DRAWN = {"game": "gopher", "layout": LESSON}


def columns(page):
    return [int(cell.text) for cell in page.select("#markbook thead .ordinal")]


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.integers(1, 99), unique=True, max_size=30), st.integers(1, 9), st.integers(1, 30)
)
def test_the_links_lead_to_each_item_once_and_back_again(numbers, size, today):
    items = [Assignment(number=number) for number in numbers]
    windows = [window_at(items, None, size, today)]
    assert list(windows[0].shown) == items[:today][::-1][:size]
    while windows[0].later:
        windows.insert(0, window_at(items, windows[0].later, size, today))
        assert window_at(items, windows[0].earlier, size, today) == windows[1]
    while windows[-1].earlier:
        windows.append(window_at(items, windows[-1].earlier, size, today))
        assert window_at(items, windows[-1].later, size, today) == windows[-2]
    assert [one for window in windows for one in window.shown] == items[::-1]


def test_the_markbook_opens_on_what_opened_last(teacher, ada):
    assign(teacher, **DRAWN, opens=in_days(5))
    for _ in range(10):
        assign(teacher, **DRAWN)
    today = [11, 10, 9, 8, 7, 6, 5, 4]
    assert columns(teacher.visit(f"{teacher.host}/markbook")) == today
    assert columns(teacher.follow("#scores [rel=next]")) == [3, 2]
    assert not teacher.page.select("#scores [rel=next]")
    assert columns(teacher.follow("#scores [rel=prev]")) == today
    assert columns(teacher.follow("#scores [rel=prev]")) == [1]
    teacher.do("/assignments/1/delete")
    assert columns(teacher.visit(teacher.url)) == today
    assert len(teacher.see("/markbook?assignment=3")["students"][0]["assignments"]) == 10
    refused = teacher.client.get(f"{teacher.host}/markbook?assignment=soon")
    assert refused.status_code == 422 and "soon" in refused.text


def test_work_that_has_yet_to_open_is_shown_if_there_is_no_other(teacher, ada):
    assign(teacher, **DRAWN, opens=in_days(5))
    assert columns(teacher.visit(f"{teacher.host}/markbook")) == [1]
    assert "Opens" in teacher.page.select_one("#markbook thead").text


def test_the_results_page_is_the_markbook_which_lists_the_latest_rounds(teacher, ada):
    def rounds(page):
        return [int(one.text.split()[1]) for one in page.select("#rounds li b")]

    for _ in range(7):
        teacher.open(), ada.begin(LOSING), teacher.do("/rounds/end")
    page = teacher.visit(f"{teacher.host}/results")
    assert page.select("#markbook") and "Ada" in page.select_one("#rounds .leaderboard").text
    assert rounds(page) == [7, 6, 5, 4, 3]
    page = teacher.follow("#rounds [rel=next]")
    assert rounds(page) == [2, 1]
    assert len(teacher.see("/results")["rounds"]) == 7

    live = page.select_one("#live")
    headers = {"Prefer": "return=minimal", "If-None-Match": live["data-etag"]}
    assert teacher.client.get(live["data-url"], headers=headers).status_code == 304
    teacher.open()
    renewed = teacher.client.get(live["data-url"], headers=headers).text
    assert "Round 2" in renewed and "Round 8" not in renewed and "Leaderboard" in renewed


@pytest.mark.both_databases
def test_one_more_assignment_costs_the_page_one_row_however_large_the_class(teacher, monkeypatch):
    teacher.do("/students", roster="Ann\nBob\nCy\nDi\nEd")
    assign(teacher, lesson=learning.FIRST)
    read, rows = [], Transaction.rows

    def counted(tx, statement, /, **values):
        found = rows(tx, statement, **values)
        if threading.current_thread().name != "worker":
            read.append(len(found))
        return found

    monkeypatch.setattr(Transaction, "rows", counted)
    costs = []
    for _ in range(2):
        for _ in range(10):
            assign(teacher, **DRAWN)
        read.clear()
        teacher.visit(f"{teacher.host}/markbook")
        costs.append((len(read), sum(read)))
    (statements, rows_read), later = costs
    assert later == (statements, rows_read + 10)
