"""Escape's checks, from the simplest up.

A case uses no rule but its check's own and those that the check needs. So most keep away from the
edges. A map shows neither lives nor energy, so those are measured by how a game ends: one case is
won with nothing to spare, and its twin is lost by one.
"""

from webapp.exercises.checks.models import Case, Check
from webapp.sentences import msg


def _case(rows: str, moves: str = "") -> Case:
    return Case(tuple(rows.split()), tuple(moves.replace(" ", "")))


def _inland(rows: str, moves: str = "") -> Case:
    """With a border of safe zones, so that nothing wraps."""
    inner = [f".{row}." for row in rows.split()]
    border = "." * len(inner[0])
    return _case(" ".join([border, *inner, border]), moves)


def _pacing(actions: int) -> str:
    """An even number of steps that end where they began."""
    return "sw" * (actions // 2)


_ROOM = "X.... ..T.. ....."
_LARGEST = " ".join(["X" + "." * 29, *["." * 30] * 17, "." * 28 + "T.", "." * 30])

CHECKS = (
    Check(
        "first_map",
        msg("The first map, at the board’s size"),
        msg("Before the first move, print a map as large as the layout, with T on the start."),
        (),
        (_case("..X .T. ..."), _case("#...X ...T# .+..."), _case("X.. ... .#. .T. .+.")),
        alike=" ?",
    ),
    Check(
        "steps",
        msg("Stepping up, left, down and right"),
        msg("w steps up, a left, s down and d right, and T shows where you are."),
        ("first_map",),
        (_inland(_ROOM, "wassdd"),),
        alike=" ?E",
    ),
    Check(
        "explored",
        msg("E marks explored zones"),
        msg("A safe zone that you have left shows E, and so does the start."),
        ("steps",),
        (_inland(_ROOM, "ddwasa"),),
        alike=" ?",
    ),
    Check(
        "neighbours",
        msg("? marks unexplored neighbours"),
        msg(
            "Your four neighbours show ? while unexplored, and are blank again when you move away."
        ),
        ("explored",),
        (_inland(_ROOM, "ddwas"), _inland(".#. +TX ...", "s")),
    ),
    Check(
        "win",
        msg("Winning at the exit"),
        msg("Stepping on the exit ends the game: print a line with win or won, and exit."),
        ("neighbours",),
        (_inland("T.X", "dd"), _inland("T. .X", "sd awds")),
    ),
    Check(
        "wrap_left",
        msg("Wrapping at the left edge"),
        msg("A step left from the first column leads to the last column of the same row."),
        ("neighbours",),
        (_case("..X.. T.... .....", "aa"),),
        alike=" ?",
    ),
    Check(
        "wrap_right",
        msg("Wrapping at the right edge"),
        msg("A step right from the last column leads to the first column of the same row."),
        ("wrap_left",),
        (_case("..X.. ....T .....", "dd"),),
        alike=" ?",
    ),
    Check(
        "wrap_up",
        msg("Wrapping at the top edge"),
        msg("A step up from the first row leads to the last row of the same column."),
        ("wrap_right",),
        (_case(".T. ... ..X ... ...", "ww"),),
        alike=" ?",
    ),
    Check(
        "wrap_down",
        msg("Wrapping at the bottom edge"),
        msg("A step down from the last row leads to the first row of the same column."),
        ("wrap_up",),
        (_case("... ... ..X ... .T.", "ss"),),
        alike=" ?",
    ),
    Check(
        "wrap_neighbours",
        msg("? wraps across the edges"),
        msg("At an edge, one of your neighbours is on the opposite edge, and shows ? there."),
        ("wrap_down",),
        (_case("T.... ..X.. ..... .....", "awd"),),
    ),
    Check(
        "unsafe",
        msg("! marks you on an unsafe zone"),
        msg(
            "While you stand on an unsafe zone it shows !, and the game goes on if you have a life."
        ),
        ("neighbours",),
        (_inland("T#..X", "d"),),
    ),
    Check(
        "unsafe_left",
        msg("# marks an unsafe zone that you left"),
        msg("An unsafe zone that you have stepped on shows # once you leave it."),
        ("unsafe",),
        (_inland("T#...X", "ddd"),),
    ),
    Check(
        "lives",
        msg("Losing the last of three lives"),
        msg("An unsafe zone takes 1 of 3 lives. At 0, print a line with lose or lost, and exit."),
        ("unsafe_left", "win"),
        (_inland("T##.X", "dddd"), _inland("T###..X", "ddd ddd")),
    ),
    Check(
        "revisit",
        msg("An unsafe zone takes a life on every visit"),
        msg("An unsafe zone stays unsafe, and takes another life each time that you step on it."),
        ("lives",),
        (_inland("T#.X", "dad dd"), _inland("T#.X", "dadad dd")),
    ),
    Check(
        "wrap_unsafe",
        msg("Wrapping onto an unsafe zone"),
        msg("An unsafe zone takes a life also when you reach it across an edge."),
        ("revisit", "wrap_neighbours"),
        (_case("T..# .X.. #...", "ad ws a dds"), _case("...# .X.. #..T", "da sw d aaaw")),
    ),
    Check(
        "life_symbol",
        msg("+ marks an extra life"),
        msg("An explored extra life shows +, while you stand on it and after you leave."),
        ("neighbours",),
        (_inland("T+..X", "dda"),),
    ),
    Check(
        "extra_life",
        msg("An extra life gives one life"),
        msg("Stepping on an extra life gives you one more life."),
        ("life_symbol", "lives"),
        (
            _inland("T#+##.X", "dddddd"),
            _inland("T#+###X", "ddddd d"),
            _inland("T##+##X", "ddddd d"),
        ),
    ),
    Check(
        "life_once",
        msg("An extra life is collected only once"),
        msg("Only the first visit to an extra life gives a life."),
        ("extra_life",),
        (_inland("T##+.##X", "dddd ad dd d"),),
    ),
    Check(
        "many_lives",
        msg("Extra lives go beyond three"),
        msg("An extra life counts even when you have 3 lives or more."),
        ("extra_life",),
        (_inland("T+++#####.X", "d" * 10),),
    ),
    Check(
        "check",
        msg("A check counts safe neighbours"),
        msg("c writes on your zone, in place of T, how many of its four neighbours are safe."),
        ("neighbours",),
        (
            _inland("##. .T. ..X", "c"),
            _inland("X.# #T# .#.", "cc"),
            _inland("X#. #T# .#.", "c"),
            _inland("#.# .T. #.X", "c"),
            _inland("T..X", "dc"),
        ),
    ),
    Check(
        "check_finds",
        msg("A check counts the exit and extra lives as safe"),
        msg("The exit and extra lives are safe zones, so a check counts them."),
        ("check",),
        (_inland(".#. .TX", "c"), _inland("X+. +T.", "c")),
    ),
    Check(
        "check_stepped",
        msg("A check counts a stepped-on zone as unsafe"),
        msg("An unsafe zone that you have stepped on is still unsafe, so a check leaves it out."),
        ("check", "unsafe_left"),
        (_inland("T#...X", "ddc"),),
    ),
    Check(
        "check_wraps",
        msg("A check wraps across the edges"),
        msg("At an edge, a check also counts the neighbour on the opposite edge."),
        ("check", "wrap_neighbours"),
        (
            _case("T... ..X. ....", "c"),
            _case("T..# ..X. #...", "c"),
            _case("...# .X.. #..T", "c"),
            _case(".... .X.. ...T", "c"),
        ),
    ),
    Check(
        "digit",
        msg("A check’s digit stays"),
        msg("A checked zone keeps its digit when you leave it, and when you come back."),
        ("check",),
        (_inland("#.... T...X", "cdcdaa"),),
    ),
    Check(
        "digit_covers",
        msg("A check’s digit covers !, # and +"),
        msg("A check on an unsafe zone or an extra life shows its digit there, and takes no life."),
        ("digit", "lives", "life_symbol", "check_finds"),
        (
            _inland("T#..X", "dcccd dd"),
            _inland("T+..X", "dcda"),
        ),
    ),
    Check(
        "unsafe_again",
        msg("! returns on a checked unsafe zone"),
        msg(
            "Each step onto an unsafe zone shows !, even over a digit, until you check there again."
        ),
        ("digit_covers", "revisit"),
        (_inland("T#..X", "dcdac"), _inland("T#..X", "dc dada ddd")),
    ),
    Check(
        "bomb",
        msg("A bomb explores four neighbours"),
        msg("b explores your four neighbours and no other zone, and you stay where you are."),
        ("neighbours",),
        (_inland(_ROOM, "bd"),),
    ),
    Check(
        "bomb_clears",
        msg("A bomb makes unsafe zones safe"),
        msg("An unexplored unsafe zone that a bomb reaches shows E, and is safe from then on."),
        ("bomb", "lives"),
        (_inland(".##. #T#X .#..", "b ws ad sw dd"), _inland(".##. .T.. ...X", "bwd")),
    ),
    Check(
        "bomb_wraps",
        msg("A bomb wraps across the edges"),
        msg("At an edge, a bomb also reaches the neighbour on the opposite edge."),
        ("bomb_clears", "wrap_neighbours"),
        (_case("T..# ..X. .... #...", "ba"), _case("....# .X... #...T", "bs")),
    ),
    Check(
        "bomb_finds",
        msg("A bomb uncovers the exit and extra lives"),
        msg("A bomb shows the exit as X and an extra life as +. You must still step on them."),
        ("bomb", "many_lives"),
        (
            _inland("..TX", "baaddd"),
            _inland("T+###.X", "b dddddd"),
            _inland("+T.###X", "b dddd d"),
        ),
    ),
    Check(
        "bomb_digit",
        msg("A bomb updates the digits of checks"),
        msg("A bomb erases no digit. When it clears a zone, each digit beside that zone goes up."),
        ("bomb_wraps", "digit", "check_wraps"),
        (
            _inland("#.. T#. ..X", "cb"),
            _inland("T#.. ...X", "csdb"),
            _inland("T#X", "bc"),
            _inland("T..X", "cdb"),
            _case("T..# .... .X..", "csab"),
        ),
    ),
    Check(
        "bomb_stepped",
        msg("A bomb leaves a stepped-on zone unsafe"),
        msg("An unsafe zone that you have stepped on stays unsafe, even when a bomb reaches it."),
        ("bomb_digit", "unsafe_again"),
        (_inland("T#..X", "ddb ada ddd"), _inland("T#..X", "dcdb ada ddd")),
    ),
    Check(
        "bomb_on_unsafe",
        msg("A bomb from an unsafe zone"),
        msg(
            "Bombing from an unsafe zone takes no life, and leaves that zone and its ! as they are."
        ),
        ("bomb_stepped",),
        (_inland("T#..X", "dbd"), _inland("T##.X", "ddb dd")),
    ),
    Check(
        "life_stays_taken",
        msg("A collected extra life stays collected"),
        msg("Neither a check nor a bomb lets you collect an extra life again."),
        ("life_once", "unsafe_again", "bomb_finds"),
        (_inland("T##+.##X", "dddc dad dd d"), _inland("T##+..##X", "dddd b ad ddd d")),
    ),
    Check(
        "three_bombs",
        msg("Only three bombs"),
        msg("Each b spends 1 of your 3 bombs. With none left, b is refused and the game goes on."),
        ("bomb",),
        (_inland("T........X", "bdd bdd bdd bd"), _inland("T....X", "bbb dd bd")),
    ),
    Check(
        "energy",
        msg("Energy, to the last unit"),
        msg("You start with 1 energy for each zone. A step costs 1, or a life once none is left."),
        ("lives", "wrap_neighbours"),
        (
            _case("T##. ...X ....", _pacing(8) + "ddds"),
            _case("T##. .... .X..", _pacing(8) + "ddds s aa"),
        ),
    ),
    Check(
        "no_energy",
        msg("With no energy, an action costs a life"),
        msg("Once the energy is gone, each action costs 1 life instead."),
        ("energy",),
        (
            _case("T.X. .... ....", _pacing(12) + "dd"),
            _case("T... ..X. ....", _pacing(12) + "ddd sa"),
        ),
    ),
    Check(
        "last_life",
        msg("With no energy, paying the last life loses"),
        msg("You pay before you act. Paying your last life loses, even on a step to the exit."),
        ("no_energy", "extra_life"),
        (
            _case("T..X .... ....", _pacing(12) + "ddd"),
            _case("T..+ ...+ X+++", _pacing(12) + "ddd ssaaa"),
            _case("T..# .... X...", _pacing(12) + "ddd ssaaa"),
        ),
    ),
    Check(
        "two_lives",
        msg("With no energy, an unsafe zone costs two lives"),
        msg("With no energy you pay 1 life for the step, and the unsafe zone takes another."),
        ("last_life",),
        (_case("T#X. .... ....", _pacing(12) + "dd"),),
    ),
    Check(
        "costs",
        msg("Checks and bombs cost energy"),
        msg("Every check and bomb costs what a step does: 1 energy, or a life once none is left."),
        ("last_life", "check_wraps", "digit", "bomb_wraps", "three_bombs"),
        (
            _case("T.X. .... ....", "cc" + _pacing(10) + "dd"),
            _case("T.X. .... ....", "ccc" + _pacing(10) + "dd"),
            _case("T.X. .... ....", "bb" + _pacing(10) + "dd"),
            _case("T.X. .... ....", "bbb" + _pacing(10) + "dd"),
            _case("T.X. .... ....", _pacing(12) + "cdd"),
            _case("T.X. .... ....", _pacing(12) + "bdd"),
        ),
    ),
    Check(
        "refused_bomb",
        msg("A refused bomb costs no energy"),
        msg("With no bombs left, b costs neither energy nor a life."),
        ("costs",),
        (
            _case("T.X.. ..... .....", "bbb b" + _pacing(12) + "dd"),
            _case("T.X.. ..... .....", "bbb" + _pacing(12) + "d b d"),
        ),
    ),
    Check(
        "large",
        msg("The largest board"),
        msg("A board is 3 to 30 zones wide and 3 to 20 high."),
        ("wrap_neighbours", "win"),
        (_case(_LARGEST, "dssd"),),
    ),
    Check(
        "large_energy",
        msg("Energy on a large board"),
        msg("A large board gives hundreds of units of energy, 1 for each zone."),
        ("large", "last_life"),
        # Just over what a byte holds. With colours, a longer game could pass the limit on output.
        (_case(" ".join(["T.X" + "." * 17, *["." * 20] * 12]), _pacing(260) + "dd"),),
    ),
)
