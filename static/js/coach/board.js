// What the coach's scripts do with a board.

// Parses a page, less the board's rows that are on screen already. That keeps a large board quick.
export function parseWithChangedRows(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const shownRows = [...document.getElementById("board").tBodies[0].rows];
  page.querySelectorAll("#board tbody tr").forEach((row, y) => {
    if (row.isEqualNode(shownRows[y])) row.remove();
  });
  return page;
}
