// Pencil marks: each stroke turns a zone unsafe, then safe, then clear.

import { placeOf } from "../play/grid.js";
import { announce, board, byId, game, labelOf, showError, tell, updateCell } from "../play/page.js";
import { play } from "../play/queue.js";

let pencilling = false;
// A mark takes no turn, so nothing else would tell another tab that its board is old.
const otherTabs = window.BroadcastChannel && new BroadcastChannel("pencil");

export const isPencilling = () => pencilling;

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
  for (const part of cell.querySelectorAll("small, .face, .letter")) link.append(part.cloneNode(true));
  link.setAttribute("aria-label", [labelOf(fresh), ...ofCoach].join(";"));
  updateCell(cell, fresh);
  showError("");
  announce(byId("message"), message);
  // Odds that are still on their way would bring the board as it was.
  if (byId("odds-stale")?.hidden === false) tell("burrow:refresh");
  otherTabs?.postMessage(game.dataset.url);
}

export function pencil(cell) {
  const fields = () => ({ cell: placeOf(cell).join(" "), mark: nextMark(cell) });
  play(() => cell.matches(".rock") && { route: "pencil", fields: fields(), show: (answer) => redraw(cell, answer) });
}

const showMode = () => byId("pencil")?.setAttribute("aria-pressed", pencilling);

function setMode(wanted) {
  pencilling = wanted;
  // No tap moves now, so a double tap may be two strokes.
  board.toggleAttribute("data-second-click-counts", pencilling);
  showMode();
}

game.addEventListener("click", ({ target }) => target.id === "pencil" && setMode(!pencilling));
document.addEventListener("burrow:restarted", () => setMode(false));
document.addEventListener("burrow:refreshed", showMode);
otherTabs?.addEventListener("message", ({ data }) => data === game.dataset.url && tell("burrow:refresh"));
