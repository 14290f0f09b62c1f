// Escape's controls. The server marks each neighbour with the step that leads there.

import { pressMove } from "../play/forms.js";
import { listenToKeys, placeOf, setTabStop } from "../play/grid.js";
import { announce, board, byId, showPending } from "../play/page.js";
import { listenToPointer, showPressed } from "../play/pointer.js";
import { play, playAhead } from "../play/queue.js";
import { keepInView, onceSeen } from "../play/sight.js";
import { outlineDigit } from "./escape-digits.js";
import { isPencilling, pencil } from "./escape-pencil.js";
import { cancelWalk, guardGoal, isGoal, showRoute, walkTo } from "./escape-walk.js";

const ARROWS = { arrowup: "up", arrowleft: "left", arrowdown: "down", arrowright: "right" };
const LETTERS = { w: "up", a: "left", s: "down", d: "right", c: "check", b: "bomb" };
let playerCell;

function mark(cell) {
  cancelWalk();
  pencil(cell);
}

const refuse = (reason) => announce(byId("message"), byId("pencil").getAttribute(`data-text-${reason}`));

function tapWithPencil(cell) {
  cancelWalk();
  if (cell.matches(".rock")) pencil(cell);
  else play(() => refuse("pencil-on"));
}

const stepTo = (cell) => !cell.matches(".unsafe, .pencil-unsafe") && cell.className.match(/step-(\w+)/)?.[1];

function explainNoStep(cell) {
  if (cell.matches(".player") || stepTo(cell)) return;
  if (!cell.matches(".near")) return showRoute(cell);
  refuse(cell.matches(".unsafe") ? "unsafe" : "marked");
}

async function tap(cell) {
  if (isPencilling()) return tapWithPencil(cell);
  // A tap made before the cost was shown agrees to nothing.
  const agreed = isGoal(cell);
  guardGoal();
  if (agreed) return play(() => isGoal(cell) && walkTo(cell));
  function choose(behind) {
    cancelWalk();
    // Only the server knows where the steps that are on their way will end.
    if (behind) return { tap: placeOf(cell).join(" ") };
    if (stepTo(cell)) return { move: stepTo(cell) };
    explainNoStep(cell);
  }
  const { needless } = await showPending(cell, "", playAhead(choose));
  if (needless) explainNoStep(cell);
}

function followPlayer() {
  const cell = board.querySelector(".player");
  if (cell === playerCell) return;
  playerCell = cell;
  if (board.contains(document.activeElement)) cell.firstChild.focus({ preventScroll: true });
  setTabStop(cell);
  keepInView(cell);
}

// Shift leaves the arrows to the grid, for looking around without a step.
function actionFor(key, shifted) {
  const move = LETTERS[key] ?? (!shifted && ARROWS[key]);
  if (move) return () => pressMove(move, byId(`pad-${move}`));
  return { enter: tap, " ": tap, m: onceSeen(mark), escape: cancelWalk }[key];
}

listenToKeys(actionFor, { alsoFrom: ".console button, #coach button" });
listenToPointer({ tap, hold: mark, press: (cell, gesture) => showPressed(cell ? [cell] : [], gesture) });

document.addEventListener("burrow:moved", () => {
  playerCell = null;
  outlineDigit(null);
  followPlayer();
});
document.addEventListener("burrow:refreshed", followPlayer);
// A click on the message or the counters would leave the keys with nothing to act on.
document.querySelector(".stage").addEventListener("click", () => {
  if (document.activeElement === document.body) playerCell.firstChild.focus({ preventScroll: true });
});
document.querySelector(".zoom").addEventListener("click", () => keepInView(playerCell));
matchMedia("(orientation: portrait)").addEventListener?.("change", () => keepInView(playerCell));
followPlayer();
