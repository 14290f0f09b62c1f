// The board as a WAI-ARIA grid with one tab stop.

import { keyOf } from "../keys.js";
import { announce, board, byId, cells, clearMarks, game, isOpen } from "./page.js";
import { clamp, reveal } from "./sight.js";

const rows = board.tBodies[0].rows;
const [width, height] = [rows[0].cells.length - 1, rows.length];
let tabStop = cells[0];
let focusAwaitsOpening = false;

export const placeOf = (cell) => [cell.cellIndex - 1, cell.parentNode.sectionRowIndex];
export const cellAt = (x, y) => cells[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)];
export const cellOf = (event) => event.target.closest?.("#board tbody td");

export const tabStopCell = () => tabStop;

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

function announceEdge(key) {
  const side = { ArrowLeft: "left", Home: "left", ArrowRight: "right", End: "right", ArrowUp: "top", PageUp: "top" }[key];
  announce(byId("edge"), byId("edge").getAttribute(`data-text-${side ?? "bottom"}`));
}

function goTo(cell) {
  if (cell !== tabStop) byId("edge").textContent = "";
  cell.firstChild.focus({ preventScroll: true });
  reveal(cell);
}

// `actionFor(key, shifted)` gives a function of the focused cell, if the game uses that key.
// The keys also work from the buttons that `alsoFrom` selects, but for those that press them.
export function listenToKeys(actionFor, { alsoFrom } = {}) {
  const buttonOf = ({ target }) => alsoFrom && target.closest(alsoFrom);
  // Safari gives a clicked button no focus.
  game.addEventListener("click", (event) => buttonOf(event)?.focus({ preventScroll: true }));
  game.addEventListener("keydown", (event) => {
    const cell = cellOf(event) ?? (buttonOf(event) && !["Enter", " "].includes(event.key) && isOpen() && tabStop);
    if (!cell || event.altKey || event.metaKey) return;
    const action = !event.ctrlKey && actionFor(keyOf(event), event.shiftKey);
    const place = destination(event, placeOf(cell));
    if (!action && !place) return;
    event.preventDefault();
    if (action) {
      if (!event.repeat) action(cell);
    } else {
      if (cellAt(...place) === cell) announceEdge(event.key);
      goTo(cellAt(...place));
    }
  });
}

// A hidden board loses the focus, so it gets it back when play resumes.
function keepFocusThroughPause() {
  if (isOpen() && focusAwaitsOpening && document.activeElement === document.body) {
    tabStop.firstChild.focus({ preventScroll: true });
  }
  focusAwaitsOpening = !isOpen() && (focusAwaitsOpening || board.contains(document.activeElement));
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
document.addEventListener("burrow:refreshed", keepFocusThroughPause);
// On a touch screen, board.css hides the first focus until a key shows that there is a keyboard.
addEventListener("keydown", () => board.querySelector("[autofocus]")?.removeAttribute("autofocus"), { once: true });
