"""Minifying must not change what a style means. Other browser tests run the minified scripts."""

from pathlib import Path

STATIC = Path(__file__).parents[3] / "static"
# The browser keeps the spacing of a value that it has not yet parsed, such as one with var().
PARSED = """(text) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return [...sheet.cssRules].map((rule) => rule.cssText
    .replace(/\\s+/g, " ")
    .replace(/([,:(]) | ([)])/g, "$1$2"));
}"""


def test_every_stylesheet_is_served_with_the_rules_that_were_written(open_page, player):
    page, sheets = open_page(), sorted(STATIC.rglob("*.css"))
    assert sheets
    for path in sheets:
        written = path.read_text("utf-8")
        served = player.client.get(f"/static/{path.relative_to(STATIC).as_posix()}").text
        assert len(served) < len(written)
        assert page.evaluate(PARSED, served) == page.evaluate(PARSED, written), path.name
