// Pencil marks: each stroke turns a zone unsafe, then safe, then clear.

import { placeOf } from "../play/grid.js";
import { announce, board, byId, game, labelOf, showError, tell, updateCell } from "../play/page.js";
import { play } from "../play/queue.js";

// On the board this also lets a double tap count as two strokes.
export const isPencilling = () => board.hasAttribute("data-twice");

function nextMark(cell) {
  if (cell.matches(".pencil-unsafe")) return "safe";
  return cell.matches(".pencil-safe") ? "none" : "unsafe";
}

// A mark is no move, so a hint or odds on the zone still hold.
function redraw(cell, { html, message }) {
  const row = Object.assign(document.createElement("tr"), { innerHTML: html });
  const [fresh, link] = [row.firstChild, row.firstChild.firstChild];
  const [, ...ofCoach] = labelOf(cell).split(";");
  fresh.classList.add(...[...cell.classList].filter((name) => name.startsWith("mark-")));
  for (const part of cell.querySelectorAll("small, .letter")) link.append(part.cloneNode(true));
  link.setAttribute("aria-label", [labelOf(fresh), ...ofCoach].join(";"));
  updateCell(cell, fresh);
  showError("");
  announce(byId("message"), message);
  // Odds that are still on their way would bring the board as it was.
  if (byId("odds-stale")?.hidden === false) tell("burrow:refresh");
}

export function pencil(cell) {
  const fields = () => ({ cell: placeOf(cell).join(" "), mark: nextMark(cell) });
  play(() => cell.matches(".rock") && { route: "pencil", fields: fields(), show: (answer) => redraw(cell, answer) });
}

const showMode = () => byId("pencil")?.setAttribute("aria-pressed", isPencilling());

game.addEventListener("click", ({ target }) => {
  if (target.id !== "pencil") return;
  board.toggleAttribute("data-twice");
  showMode();
});
document.addEventListener("burrow:refreshed", showMode);
