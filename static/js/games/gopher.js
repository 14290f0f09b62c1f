// Gopher Hunt's controls. The server alone knows the rules; this reads only how a cell looks.

import { cellAt, listenToKeys, placeOf, setTabStop } from "../play/grid.js";
import { board, game, isOpen } from "../play/page.js";
import { listenToPointer, showPressed } from "../play/pointer.js";
import { play } from "../play/queue.js";
import { keepInView, onceSeen } from "../play/sight.js";

const modeButtons = document.querySelectorAll("[data-mode]");
const CELLS_FOR_VERB = { dig: ".turf:not(.flag)", flag: ".turf:not(.flag)", unflag: ".flag", chord: ":not(.turf, .n0)" };
const lastMoveOn = new Map();
let flagging = false;

// A move shows at once, as data-pending, until the last move queued on its cell is answered.
async function send(verb, cell) {
  if (!isOpen()) return;
  cell.dataset.pending = verb;
  const answered = play(() => cell.matches(CELLS_FOR_VERB[verb]) && `${verb} ${placeOf(cell).join(" ")}`);
  lastMoveOn.set(cell, answered);
  await answered;
  if (lastMoveOn.get(cell) === answered) delete cell.dataset.pending;
}

function isFlagged(cell) {
  const { pending } = cell.dataset;
  return pending ? pending === "flag" : cell.matches(".flag");
}

const isTurf = (cell) => cell.matches(".turf");
const chord = (cell) => !isTurf(cell) && send("chord", cell);
const dig = (cell) => isTurf(cell) && !isFlagged(cell) && send("dig", cell);
const flag = (cell) => isTurf(cell) && send(isFlagged(cell) ? "unflag" : "flag", cell);
const tap = (cell) => (isTurf(cell) ? (flagging ? flag : dig) : chord)(cell);

function press(cell, gesture) {
  const withNeighbours = ([x, y]) => [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => cellAt(x + dx, y + dy)));
  const active = Boolean(cell) && isOpen() && gesture !== (isTurf(cell) ? "middle" : "hold");
  showPressed(!active ? [] : isTurf(cell) ? [cell] : withNeighbours(placeOf(cell)), gesture);
  game.querySelector(".counters").classList.toggle("tense", active && gesture !== "hold");
}

for (const button of modeButtons) {
  button.addEventListener("click", () => {
    flagging = button.dataset.mode === "flag";
    for (const other of modeButtons) other.setAttribute("aria-pressed", other === button);
  });
}

const keys = { enter: tap, " ": tap, d: dig, f: flag, c: chord };
listenToKeys((key) => keys[key] && onceSeen(keys[key]));
listenToPointer({ press, tap, hold: flag, middle: chord });

const openingCell = board.querySelector("[autofocus]")?.parentNode;
if (openingCell) {
  setTabStop(openingCell);
  keepInView(openingCell, Infinity);
  // A stray Space or Enter must not dig.
  if (isTurf(openingCell)) {
    const link = openingCell.firstChild;
    link.removeAttribute("autofocus");
    // A browser may give the focus later still, so a blur would not do.
    link.replaceWith(link.cloneNode(true));
  }
}
