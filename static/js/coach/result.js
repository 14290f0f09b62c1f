// The result card. It never takes the focus, so the next key still goes to the board.

import { changeUnderPointer } from "../double_click.js";
import { board, byId, game } from "../play/page.js";

const FROM_THE_COACH = ["accuracy", "why-lost", "result-foot"];
let coachRequest = new AbortController();
let shownFor = null;
let scrolled = null;

// On a phone the card lies over the foot of the board. The page scrolls as much of it into view as
// it can without losing the top, and further only to show where the game ended.
function uncoverBoard() {
  if (!byId("result")) return;
  const cell = board.querySelector(".hit, .player") ?? byId(game.dataset.movedOn) ?? board.rows[0];
  const box = board.closest(".board-frame");
  const [last, frame, card] = [cell, box, byId("result")].map((part) => part.getBoundingClientRect());
  if (frame.right <= card.left || frame.left >= card.right) return;
  const counters = byId("counters");
  const above = frame.top - (getComputedStyle(counters).position === "sticky" ? counters.offsetHeight + 8 : 0);
  // No scroll could show all of a board that is taller than its frame.
  const spare = box.scrollHeight > box.clientHeight + 1 ? 0 : above;
  const by = Math.min(frame.bottom - card.top + 4, Math.max(spare, last.bottom + last.height - card.top + 4));
  if (by <= 4) return;
  const from = scrolled?.from ?? scrollY;
  scrollBy(0, by);
  scrolled = { from, to: scrollY };
}

// The next board starts where the last one was played, unless the player has scrolled since.
function scrollBack() {
  if (scrolled && Math.abs(scrollY - scrolled.to) < 2) scrollTo(scrollX, scrolled.from);
  scrolled = null;
}

// Outside the queue of moves, so that a new board never waits for the coach.
async function awaitCoach(link) {
  const { signal } = (coachRequest = new AbortController());
  link.dataset.asking = "";
  try {
    const text = await (await fetch(link.href, { signal })).text();
    const page = new DOMParser().parseFromString(text, "text/html");
    if (!link.isConnected || !page.getElementById("result")) return;
    changeUnderPointer(() => {
      for (const id of FROM_THE_COACH) byId(id)?.replaceWith(page.getElementById(id) ?? "");
    });
    uncoverBoard();
  } catch {
    // The link stays, to ask by hand.
    delete link.dataset.asking;
  }
}

function show() {
  coachRequest.abort();
  if (byId("coach-busy")) awaitCoach(byId("coach-busy"));
  // A class's page is renewed now and then, and must not jump each time.
  const ended = byId("result") && game.dataset.url;
  if (!ended) scrollBack();
  else if (ended !== shownFor) uncoverBoard();
  shownFor = ended;
}

if (!byId("result-styles")) {
  const href = new URL("../../css/result.css", import.meta.url);
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload: uncoverBoard });
  document.head.append(link);
}
document.addEventListener("burrow:refreshed", show);
show();
