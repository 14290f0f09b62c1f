"""Whatever comes in, the engine gives a value that works or a `Refusal`."""

import base64
import json
import struct
import zlib
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.driving import after, drawn, random_move, start
from webapp.engine import gopher, links, saved
from webapp.engine.board import Drawn
from webapp.engine.catalog import GAMES
from webapp.engine.errors import BadLink, BadSave
from webapp.engine.fields import read_board
from webapp.engine.playthrough import begin
from webapp.errors import Refusal

ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
PLAYS = [
    after(start("gopher", deal="classic"), "3 3"),
    after(start("escape", preset="small"), "c", "b"),
    after(drawn("gopher", "S*./.../..*"), "flag 1 0"),
    after(drawn("escape", "T#./.+./..X"), "d"),
]

quickly = settings(derandomize=True, database=None, deadline=None, max_examples=200)
plays = st.sampled_from(PLAYS)
edits = st.lists(
    st.tuples(st.integers(0, 999), st.integers(0, 2), st.binary(max_size=2)), max_size=3
)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 300) | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=4),
    max_leaves=4,
)


def pieced(*pieces):
    return st.text() | st.lists(st.sampled_from(pieces), max_size=20).map("".join)


def edited(data, changes):
    for place, dropped, added in changes:
        place %= len(data)
        data = data[:place] + added + data[place + dropped :] or b"\0"
    return data


def sealed_code(data):
    text = base64.b32hexencode(data + zlib.crc32(data).to_bytes(4)).decode()
    return text.translate(str.maketrans("0123456789ABCDEFGHIJKLMNOPQRSTUV", ALPHABET, "="))


def code_bytes(code):
    number = int("".join(f"{ALPHABET.index(c):05b}" for c in code), 2)
    return (number >> len(code) * 5 % 8).to_bytes(len(code) * 5 // 8)[:-4]


def sealed_save(body, version=saved.VERSION):
    return struct.pack(">BI", version, zlib.crc32(body)) + body


def use(play):
    view = play.view()
    assert len(view.rows) == len(view.tiles) == view.height
    assert view.facts and view.progress >= 0 and play.elapsed(0) is not None
    assert play.code != ""
    assert bool(str(play.message)) == bool(play.message)
    saved.dump(after(play, random_move(play, Random(1)), now=play.moved_at))


@quickly
@given(plays, pieced("dig", "flag", "chord", "w", " ", ",", "(", "-", "1", "٣", "²", "\ud800"))
def test_any_move(play, text):
    with suppress(Refusal):
        assert after(play, text).turn == play.turn + 1


@quickly
@given(plays, edits, pieced(*".*#+TXSG1|,\t\n"))
def test_any_layout_or_map(play, changes, noise):
    for clean in play.layout.text, "\n".join(play.view().rows), noise + " ":
        text = edited(clean.encode(errors="replace"), changes).decode(errors="surrogateescape")
        with suppress(Refusal):
            assert gopher.read_map(text, 1).rows
        with suppress(Refusal):
            board = Drawn(play.rules.NAME, play.rules.read_layout(text))
            assert links.decode(links.encode(board)) == board
            use(begin(board))


@quickly
@given(
    st.sampled_from(list(GAMES)),
    st.dictionaries(
        st.sampled_from(["preset", "width", "height", "gophers", "seed", "deal", "code", "layout"]),
        pieced("7", "²", "\ud800", " ") | st.sampled_from(["7", "custom", "small", "classic"]),
    ),
)
def test_any_fields(game, fields):
    with suppress(Refusal):
        assert read_board({"game": game, **fields}, bytes(8)).game == game


@quickly
@given(pieced(*ALPHABET, "/b/", "?", "=", "É"))
def test_any_text_as_a_link(text):
    with pytest.raises(BadLink):
        links.decode(text)


@quickly
@given(plays, edits)
def test_a_damaged_code_with_a_right_checksum(play, changes):
    assert sealed_code(code_bytes(play.code)) == play.code
    with suppress(Refusal):
        use(begin(links.decode(sealed_code(edited(code_bytes(play.code), changes)))))


@pytest.mark.parametrize("play", PLAYS)
def test_one_slip_never_gives_a_different_board(play):
    code = play.code
    for place in range(len(code) + 1):
        slips = [code[:place]] + [
            code[:place] + added + code[place + dropped :]
            for added in ["", *ALPHABET, *"ilou -./?#="]
            for dropped in (0, 1)
        ]
        for slip in slips:
            with suppress(BadLink):
                assert links.decode(slip) == play.board


@pytest.mark.parametrize("form", [" {} ", "<https://school.example/b/{}>.", "/b/{}/?from=chat"])
@pytest.mark.parametrize("play", PLAYS)
def test_links_as_they_are_pasted(play, form):
    assert links.decode(form.format(play.code).upper().replace("0", "O")) == play.board


def test_the_largest_drawn_board_has_a_link():
    play = drawn("gopher", "/".join(["*." * 50] * 99 + ["S" + "*" * 99]))
    assert links.decode(play.code) == play.board


def test_newer_versions_ask_for_an_upgrade():
    data = code_bytes(PLAYS[0].code)
    with pytest.raises(BadLink, match="upgrade") as link:
        links.decode(sealed_code(bytes([data[0] | 0xE0]) + data[1:]))
    with pytest.raises(BadSave, match="upgrade") as save:
        saved.load(sealed_save(b"", version=255))
    assert (link.value.code, save.value.code) == ("newer_link", "newer_save")


@pytest.mark.parametrize("play", PLAYS)
def test_a_cut_or_changed_save_is_refused(play):
    data = saved.dump(play)
    for place in range(len(data)):
        for damaged in data[:place], edited(data, [(place, 1, bytes([data[place] ^ 1]))]):
            with pytest.raises(BadSave):
                saved.load(damaged)


@pytest.mark.parametrize("play", PLAYS)
def test_any_byte_of_a_save_changed_under_a_right_checksum(play):
    body = saved.dump(play)[5:]
    for place in range(len(body)):
        for byte in b"\0\xff09-.*+!":
            with suppress(Refusal):
                use(saved.load(sealed_save(edited(body, [(place, 1, bytes([byte]))]))))


@quickly
@given(plays, edits)
def test_a_damaged_save_with_a_right_checksum(play, changes):
    with suppress(Refusal):
        use(saved.load(sealed_save(edited(saved.dump(play)[5:], changes))))


@quickly
@given(plays, st.data(), json_values)
def test_a_save_with_a_strange_header(play, data, value):
    body = saved.dump(play)[5:]
    end = 16 + int.from_bytes(body[:4])
    header = json.loads(body[16:end])
    places = [(header, key) for key in header]
    places += [(v, i) for v in header.values() if isinstance(v, list) for i in range(len(v))]
    places += [(event, i) for event in header["events"] for i in range(len(event))]
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    holder[key] = value
    text = json.dumps(header).encode()
    with suppress(Refusal):
        use(saved.load(sealed_save(len(text).to_bytes(4) + body[4:16] + text + body[end:])))
