// Outlines the four zones of the digit under the pointer or the focus, on any Escape board.

let digit = null;
let outlined = [];

function around(cell) {
  const rows = [...cell.closest("tbody").rows].map((row) => [...row.querySelectorAll("td")]);
  const y = cell.parentNode.sectionRowIndex;
  const x = rows[y].indexOf(cell);
  const wrapped = (list, index) => list[(index + list.length) % list.length];
  return [-1, 1].flatMap((way) => [wrapped(rows, y + way)[x], wrapped(rows[y], x + way)]);
}

export function outlineDigit(part) {
  const chosen = part?.closest?.(".board-escape td.checked");
  if (chosen === digit) return;
  digit = chosen;
  for (const cell of outlined) delete cell.dataset.counted;
  outlined = digit ? around(digit) : [];
  for (const cell of outlined) cell.dataset.counted = "";
}

// Not "pointerover", which a board that scrolls under a resting mouse would send too.
for (const name of ["pointermove", "pointerdown", "focusin"]) {
  document.addEventListener(name, ({ target }) => outlineDigit(target));
}
