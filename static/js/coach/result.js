// The result card. It never takes the focus, so the next key still goes to the board.

import { changeUnderPointer } from "../double_click.js";
import { board, byId, game } from "../play/page.js";

const FROM_THE_COACH = ["accuracy", "why-lost", "result-foot"];
let coachRequest = new AbortController();
let shownFor = null;
let scrolled = null;

// On a phone the card lies over the foot of the board, where the game may just have ended.
function uncoverLastMove() {
  const cell = board.querySelector(".hit, .player") ?? byId(game.dataset.movedOn);
  if (!cell || !byId("result")) return;
  const [own, card] = [cell, byId("result")].map((part) => part.getBoundingClientRect());
  const covered = own.right > card.left && own.left < card.right && own.bottom > card.top;
  const below = board.closest(".board-frame").getBoundingClientRect().bottom;
  if (!covered) return;
  const from = scrolled?.from ?? scrollY;
  scrollBy(0, Math.min(own.bottom + own.height, below) - card.top + 4);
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
    uncoverLastMove();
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
  else if (ended !== shownFor) uncoverLastMove();
  shownFor = ended;
}

if (!byId("result-styles")) {
  const href = new URL("../../css/result.css", import.meta.url);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload: uncoverLastMove }));
}
document.addEventListener("burrow:refreshed", show);
show();
