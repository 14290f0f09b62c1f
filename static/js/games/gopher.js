// Gopher Hunt's controls. The server alone knows the rules; this reads only how a cell looks.

import "../play/forms.js";
import { cellAt, listenToKeys, placeOf, setTabStop } from "../play/grid.js";
import { board, game, isOpen, showError, showPending } from "../play/page.js";
import { listenToPointer, showPressed } from "../play/pointer.js";
import { playAhead } from "../play/queue.js";
import { keepInView, onceSeen } from "../play/sight.js";

const modeButtons = document.querySelectorAll("[data-mode]");
let flagging = false;
let pressedTurf = null;

async function send(verb, cell) {
  if (!isOpen() || cell.dataset.pending === "dig") return;
  let blind;
  function choose(behind) {
    blind = behind;
    if (cell.matches(verb === "chord" ? ":not(.n0)" : ".turf")) return { move: `${verb} ${placeOf(cell).join(" ")}` };
  }
  const answered = playAhead(choose);
  if (verb === "chord") for (const other of withNeighbours(cell).filter(isUntouched)) showPending(other, "chorded", answered);
  const { needless } = await showPending(cell, verb, answered);
  if (needless && !blind) showError(needless);
}

function isFlagged(cell) {
  const { pending } = cell.dataset;
  return pending ? pending === "flag" : cell.matches(".flag");
}

const isTurf = (cell) => cell.matches(".turf");
const isUntouched = (cell) => cell.matches(".turf:not(.flag, [data-pending])");
const chord = (cell) => !isTurf(cell) && send("chord", cell);
const dig = (cell) => isTurf(cell) && !isFlagged(cell) && send("dig", cell);
const flag = (cell) => isTurf(cell) && send(isFlagged(cell) ? "unflag" : "flag", cell);
const tap = (cell) => (isTurf(cell) ? (flagging ? flag : dig) : chord)(cell);

function withNeighbours(cell) {
  const [x, y] = placeOf(cell);
  return [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => cellAt(x + dx, y + dy)));
}

// Turf that an earlier dig opens while it is pressed was not meant as a chord.
function release(cell) {
  if (cell !== pressedTurf || isTurf(cell)) tap(cell);
  pressedTurf = null;
}

function press(cell, gesture) {
  if (cell) pressedTurf = isTurf(cell) ? cell : null;
  const active = Boolean(cell) && isOpen() && gesture !== (isTurf(cell) ? "middle" : "hold");
  showPressed(!active ? [] : isTurf(cell) ? [cell] : withNeighbours(cell), gesture);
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
listenToPointer({ press, tap: release, hold: flag, middle: chord });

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
