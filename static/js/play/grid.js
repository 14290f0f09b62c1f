// The board as a WAI-ARIA grid with one tab stop, and its zoom.

import { board, cells, clearMarks } from "./page.js";
import { clamp, frame, reveal } from "./sight.js";

const rows = board.tBodies[0].rows;
const [width, height] = [rows[0].cells.length - 1, rows.length];
let tabStop = cells[0];
let zoom = 1;

export const placeOf = (cell) => [cell.cellIndex - 1, cell.parentNode.sectionRowIndex];
export const cellAt = (x, y) => cells[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)];
export const cellOf = (event) => event.target.closest?.("#board tbody td");

export function setTabStop(cell) {
  tabStop.firstChild.tabIndex = -1;
  cell.firstChild.tabIndex = 0;
  tabStop = cell;
}

function destination({ key, ctrlKey }, [x, y]) {
  return {
    ArrowLeft: [x - 1, y],
    ArrowRight: [x + 1, y],
    ArrowUp: [x, y - 1],
    ArrowDown: [x, y + 1],
    PageUp: [x, y - 5],
    PageDown: [x, y + 5],
    Home: [0, ctrlKey ? 0 : y],
    End: [width, ctrlKey ? height : y],
  }[key];
}

// `actionFor(key, shifted)` gives a function of the focused cell, if the game uses that key.
export function listenToKeys(actionFor) {
  board.addEventListener("keydown", (event) => {
    const cell = cellOf(event);
    if (!cell || event.altKey || event.metaKey) return;
    const action = !event.ctrlKey && actionFor(event.key.toLowerCase(), event.shiftKey);
    const place = destination(event, placeOf(cell));
    if (!action && !place) return;
    event.preventDefault();
    if (action) {
      if (!event.repeat) action(cell);
    } else {
      cellAt(...place).firstChild.focus({ preventScroll: true });
      reveal(cellAt(...place));
    }
  });
}

function zoomBy(factor) {
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = frame;
  const before = tabStop.offsetWidth;
  if (factor < 1 ? before <= 24 : before > 110) return;
  zoom *= factor;
  frame.style.setProperty("--zoom", zoom);
  const grown = tabStop.offsetWidth / before;
  frame.scrollTo(
    (scrollLeft + clientWidth / 2) * grown - clientWidth / 2,
    (scrollTop + clientHeight / 2) * grown - clientHeight / 2,
  );
}

// With no address a cell cannot be dragged, previewed or opened in a tab.
for (const { firstChild: link } of cells) {
  // First, or the link that has the focus would lose it.
  link.tabIndex = -1;
  link.removeAttribute("href");
  link.setAttribute("role", "button");
}
board.setAttribute("role", "grid");
setTabStop(cells[0]);
if (board.querySelector(".mark-selected")) clearMarks();
board.addEventListener("focusin", (event) => setTabStop(cellOf(event)));
// On a touch screen, board.css hides the first focus until a key shows that there is a keyboard.
addEventListener("keydown", () => board.querySelector("[autofocus]")?.removeAttribute("autofocus"), { once: true });
for (const button of document.querySelectorAll("[data-zoom]")) {
  button.addEventListener("click", () => zoomBy(Number(button.dataset.zoom)));
}
