// What the coach's scripts do with a board.

// Parses a page without the board's rows that are the same as in `drawn`, and notes the new ones
// there. That keeps a large board quick.
export function parseChanges(text, drawn) {
  const changes = text.replace(/^<tr><th scope="row">(\d+).*/gm, (row, y) => {
    const same = drawn.get(y) === row;
    drawn.set(y, row);
    return same ? "" : row;
  });
  return new DOMParser().parseFromString(changes, "text/html");
}

// Brings a marked cell of a large board into its frame, and never scrolls the page.
export function reveal(...marks) {
  const board = document.getElementById("board");
  const cell = marks.map((mark) => board.querySelector(mark)).find(Boolean);
  if (!cell) return;
  const frame = board.closest(".board-frame");
  const [box, { x, y }] = [frame.getBoundingClientRect(), cell.getBoundingClientRect()];
  const away = (distance, size) => (Math.abs(distance) > size * 0.35 ? distance : 0);
  frame.scrollBy(
    away(x - box.x - box.width / 2, box.width),
    away(y - box.y - box.height / 2, box.height),
  );
}
