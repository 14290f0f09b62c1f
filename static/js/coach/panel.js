// Keeps the coach's panel and overlay in step with moves that are made in place.

import { applyBoard, board, byId, game } from "../play/page.js";
import { reveal } from "./reveal.js";

let fetching = false;
let stale = false;

function forgetHint() {
  if (!byId("hint")) return;
  const button = byId("hint-button");
  byId("hint").remove();
  button.textContent = "Hint";
  button.removeAttribute("aria-describedby");
  for (const input of button.form.querySelectorAll("input")) input.remove();
  button.form.action = button.dataset.url;
}

function setStale(value) {
  stale = value;
  board.classList.toggle("stale-odds", value);
}

// Outside the queue of moves, so that no move waits for the odds.
async function followOdds() {
  setStale(true);
  if (fetching) return;
  fetching = true;
  try {
    for (let asked; stale && asked !== game.dataset.turn; ) {
      asked = game.dataset.turn;
      const text = await (await fetch(game.dataset.url)).text();
      if (stale && asked === game.dataset.turn) show(text);
    }
  } catch {
    // The old odds stay hidden, and the next move asks again.
  }
  fetching = false;
}

function show(text) {
  const page = new DOMParser().parseFromString(text, "text/html");
  if (page.getElementById("game")?.dataset.turn !== game.dataset.turn) return;
  applyBoard(page);
  byId("coach-notice").replaceChildren(...page.getElementById("coach-notice").childNodes);
  setStale(false);
}

function revealHint() {
  if (byId("hint")) reveal(".mark-target", ".player", ".mark-clue");
}

document.addEventListener("burrow:moved", () => {
  forgetHint();
  if (byId("odds-note") && "open" in game.dataset) followOdds();
  else byId("coach-notice").replaceChildren();
});
document.addEventListener("burrow:refreshed", () => {
  setStale(false);
  revealHint();
});
revealHint();
