"""Drawn boards, and ways to finish a game."""

FIELD = "..*\n...\n..*"
FIELD_WIN = ("0 0", "2 1")
MEADOW = "S....*\n......\n..*...\n....*.\n*....."
COIN_TOSS = "S..\n..*\n..."
CAVE = ".....\n.T#X.\n..+.."
CAVE_WIN = ("check", "bomb", "right", "right")
CAVE_LOSS = ("d", "a", "d", "a", "d")


def dig_all(browser, game, layout=None):
    """Digs in reading order: to a win if given the layout's rows, or else blindly."""
    with browser.site.quietly():
        view = browser.get(game)
        for y in range(view["height"]):
            for x in range(view["width"]):
                wanted = not layout or layout[y][x] != "*"
                if wanted and view["status"] == "playing" and view["rows"][y][x] == "+":
                    view = browser.play(game, f"{x} {y}")
    return browser.get(game)


def win_unaided(browser, **board):
    """Another browser loses the same board first, to see its layout."""
    with browser.site.quietly():
        scout = browser.site.browser("scout")
        layout = dig_all(scout, scout.start(**board))["layout"]
    game = browser.start(**board)
    dig_all(browser, game, layout)
    return game
