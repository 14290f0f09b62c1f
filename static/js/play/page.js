// Shows what the server said. Cells change in place, so scroll and focus stay where they are.

import { changeUnderPointer } from "../double_click.js";
import { asTime } from "../site.js";

export const byId = (id) => document.getElementById(id);
export const game = byId("game");
export const board = byId("board");
export const cells = [...board.querySelectorAll("tbody td")];
export const isOpen = () => "open" in game.dataset;
export const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

const MAX_ANIMATED_CELLS = 150;
export const labelOf = (cell) => cell.firstChild.getAttribute("aria-label");
const lastPending = new WeakMap();
let clockSetAt = performance.now();
let errorHeldUntil = 0;

// A screen reader speaks only a change, so the same words twice must differ by a space.
export function announce(region, words) {
  region.textContent = region.textContent === words ? `${words}\u00a0` : words;
}

// A fast player's next move would clear an error before it was read, so one can be held.
export function showError(text, heldFor = 0) {
  errorHeldUntil = performance.now() + heldFor;
  byId("error").textContent = text;
  byId("move-error")?.replaceChildren();
  byId("move")?.removeAttribute("aria-invalid");
}

// Whoever typed a move is looking at the field, which may be far from the board.
export function repeatErrorAtField() {
  const [text, copy] = [byId("error").textContent, byId("move-error")];
  if (!text || !copy) return;
  copy.textContent = text;
  byId("move").setAttribute("aria-invalid", "true");
  if (copy.parentNode.contains(document.activeElement)) copy.scrollIntoView({ block: "nearest" });
}

// A move shows at once, as data-pending, until the last one made on that element is answered.
export async function showPending(element, look, answered) {
  if (!element) return answered;
  element.dataset.pending = look;
  lastPending.set(element, answered);
  const answer = await answered;
  if (lastPending.get(element) === answered) delete element.dataset.pending;
  return answer;
}

function showFact(name, value) {
  const place = game.querySelector(`[data-fact="${name}"]`);
  if (place && place.textContent !== `${value}`) place.textContent = value;
}

export function elapsed() {
  const running = isOpen() && (game.dataset.turn > 0 || game.dataset.elapsed > 0);
  return Number(game.dataset.elapsed) + (running ? performance.now() - clockSetAt : 0);
}

const showClock = () => showFact("clock", asTime(Math.floor(elapsed() / 1000)));

// Says whether the cell itself changed, and not just a mark on it.
export function updateCell(cell, fresh) {
  const link = cell.firstChild;
  const [before, after] = [labelOf(cell), labelOf(fresh)];
  if (cell.className !== fresh.className) cell.className = fresh.className;
  if (link.innerHTML !== fresh.firstChild.innerHTML) link.replaceChildren(...fresh.firstChild.childNodes);
  if (before !== after) link.setAttribute("aria-label", after);
  return before.split(";")[0] !== after.split(";")[0];
}

function updateCells(freshCells) {
  const changed = [];
  for (const fresh of freshCells) {
    const cell = byId(fresh.firstChild.id).parentNode;
    if (updateCell(cell, fresh)) changed.push(cell);
  }
  if (changed.length < MAX_ANIMATED_CELLS) for (const cell of changed) cell.dataset.fresh = "";
}

// A hint is about the board before the move. Odds stay until the coach renews them.
export function clearMarks() {
  for (const cell of board.querySelectorAll("[class*=mark-]:not(.mark-odds)")) {
    cell.className = cell.className.replace(/ mark-\S+/g, "");
    cell.firstChild.setAttribute("aria-label", labelOf(cell).split(";")[0]);
    cell.querySelector("small")?.remove();
  }
}

export function applyPatch(patch) {
  const row = document.createElement("tr");
  row.innerHTML = Object.values(patch.cells).join("");
  clearMarks();
  updateCells(row.children);
  for (const [name, value] of Object.entries(patch.facts)) showFact(name, value);
  Object.assign(game.dataset, { turn: patch.turn, elapsed: patch.elapsed, status: patch.status, movedOn: patch.moved_on });
  if (patch.status !== "playing") delete game.dataset.open;
  clockSetAt = performance.now();
  announce(byId("message"), patch.message);
  if (performance.now() > errorHeldUntil) showError("");
}

function replaceRegion(region, fresh) {
  for (const old of region.querySelectorAll("details[id][open]")) {
    fresh.querySelector(`#${old.id}`)?.setAttribute("open", "");
  }
  const focused = region.contains(document.activeElement) && document.activeElement;
  const controls = (parent) => [...parent.querySelectorAll("a, button, input, summary")];
  const place = controls(region).indexOf(focused);
  region.replaceWith(fresh);
  if (!focused) return;
  const nextFocus = focused.id ? byId(focused.id) : controls(fresh)[place];
  nextFocus?.focus({ preventScroll: true });
  if (!nextFocus || document.activeElement !== nextFocus) {
    board.querySelector("[tabindex='0']").focus({ preventScroll: true });
  }
}

export function applyBoard(page) {
  updateCells(page.querySelectorAll("#board tbody td"));
}

export function applyPage(page) {
  const fresh = page.getElementById("game").dataset;
  const typed = byId("move")?.value;
  const calledOff = isOpen() && !("open" in fresh) && fresh.status === "playing";
  applyBoard(page);
  changeUnderPointer(() => {
    for (const region of document.querySelectorAll("[id][data-refresh]")) {
      const renewed = page.getElementById(region.id);
      if (renewed) replaceRegion(region, renewed);
    }
  });
  if (typed && byId("move")) byId("move").value = typed;
  if (!("open" in fresh)) delete game.dataset.open;
  Object.assign(game.dataset, fresh);
  clockSetAt = performance.now();
  // Writing the same words again would make a screen reader repeat them.
  for (const id of ["message", "error"]) {
    const words = page.getElementById(id).textContent;
    if (byId(id).textContent.trim() !== words) byId(id).textContent = words;
  }
  tell("burrow:refreshed");
  // The banner says why, and a curtain does so wherever the page is.
  if (calledOff && !game.querySelector(".curtain")) game.querySelector(".game-banner")?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("burrow:restarted", () => cells.forEach((cell) => delete cell.dataset.fresh));
board.addEventListener("animationend", ({ target }) => delete target.closest("td").dataset.fresh);
setInterval(showClock, 200);
