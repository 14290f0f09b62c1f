// Keeps the coach's panel and overlay in step with moves that are made in place.

import { applyBoard, board, byId, game } from "../play/page.js";
import { play } from "../play/queue.js";
import { parseWithChangedRows } from "./board.js";

const HINT_MARKS = / mark-(drawn|target|step-\d+)/g;
const QUIET_MILLISECONDS = 80;
let oddsRequest = new AbortController();
let stylesLoaded;

function forgetHint() {
  if (!byId("hint")) return;
  const button = byId("hint-button");
  byId("hint-card").remove();
  button.textContent = button.dataset.textFirst;
  button.removeAttribute("aria-describedby");
  button.form.action = button.dataset.url;
  for (const input of button.form.querySelectorAll("input")) input.remove();
  for (const part of board.querySelectorAll(".letter, .face")) part.remove();
  for (const cell of board.querySelectorAll("[class*=mark-]")) cell.className = cell.className.replace(HINT_MARKS, "");
}

// Outside the queue of moves, and only once they pause, so that no move waits for the odds.
async function renewOdds() {
  const { signal } = (oddsRequest = new AbortController());
  byId("odds-stale").hidden = false;
  await new Promise((resume) => setTimeout(resume, QUIET_MILLISECONDS));
  const text = await (await fetch(game.dataset.url, { signal })).text();
  const page = parseWithChangedRows(text);
  const current = page.getElementById("game")?.dataset.turn === game.dataset.turn;
  if (!current || !page.getElementById("odds-note")) return;
  applyBoard(page);
  for (const id of ["coach-notice", "odds-note"]) byId(id).replaceWith(page.getElementById(id));
}

function fetchPointingStyles() {
  const link = byId("pointing-styles");
  if (link.rel !== "stylesheet") stylesLoaded = new Promise((done) => Object.assign(link, { onload: done, onerror: done, rel: "stylesheet" }));
  return stylesLoaded;
}

// The script that points is fetched only once there is something to explain.
async function revealSteps() {
  if (!game.querySelector(".steps")) return;
  const [{ point }] = await Promise.all([import("./pointing.js"), fetchPointingStyles()]);
  if (!byId("hint")) return;
  for (const control of byId("coach").querySelectorAll("[tabindex]")) control.removeAttribute("tabindex");
  const panel = byId("coach").getBoundingClientRect();
  const covered = panel.left < board.closest(".board-frame").getBoundingClientRect().right ? panel.height : 0;
  document.documentElement.style.setProperty("--covered", `${covered}px`);
  point(game);
}

// No part of a game's first load: it comes after the first move, and so is there by the last.
const fetchResultCard = () => import(new URL(`result.js`, import.meta.url)).catch(() => {});

// A hint is for one turn, so a move that was queued before it makes it lapse.
function makeHintedMove(event) {
  const { move, turn } = event.target.elements;
  if (!move || event.target !== byId("hint-button")?.form) return;
  event.preventDefault();
  event.stopPropagation();
  play(() => turn.value === game.dataset.turn && move.value);
}

document.addEventListener("submit", makeHintedMove, { capture: true });
document.addEventListener("submit", fetchPointingStyles);
document.addEventListener("burrow:moved", () => {
  oddsRequest.abort();
  forgetHint();
  byId("coach-notice")?.replaceChildren();
  // After a failure the note still says that the odds are old, and the next move asks again.
  if (byId("odds-note") && "open" in game.dataset) renewOdds().catch(() => {});
});
for (const fetchPart of [fetchResultCard, fetchPointingStyles]) document.addEventListener("burrow:moved", fetchPart, { once: true });
document.addEventListener("burrow:refreshed", () => {
  oddsRequest.abort();
  revealSteps();
  if (byId("result")) fetchResultCard();
});
// Not sooner, or the browser's own scroll to the fragment would undo it.
addEventListener("load", () => requestAnimationFrame(revealSteps));
