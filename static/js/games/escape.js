// Escape's controls. The server marks each neighbour with the step that leads there.

import { listenToKeys, setTabStop } from "../play/grid.js";
import { board } from "../play/page.js";
import { listenToPointer, showPressed } from "../play/pointer.js";
import { play } from "../play/queue.js";
import { keepInView } from "../play/sight.js";

const ARROWS = { arrowup: "up", arrowleft: "left", arrowdown: "down", arrowright: "right" };
const LETTERS = { w: "up", a: "left", s: "down", d: "right", c: "check", b: "bomb" };
const tap = (cell) => play(() => cell.className.match(/step-(\w+)/)?.[1]);
let playerCell;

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
  if (move) return () => play(() => move);
  return (key === "enter" || key === " ") && tap;
}

listenToKeys(actionFor, { alsoFrom: ".console button, #coach button" });
listenToPointer({ tap, press: (cell, gesture) => showPressed(cell ? [cell] : [], gesture) });

document.addEventListener("burrow:moved", () => {
  playerCell = null;
  followPlayer();
});
document.addEventListener("burrow:refreshed", followPlayer);
document.querySelector(".zoom").addEventListener("click", () => keepInView(playerCell));
matchMedia("(orientation: portrait)").addEventListener?.("change", () => keepInView(playerCell));
followPlayer();
