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
