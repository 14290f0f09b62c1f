// Moves the bars above a challenge game's board: the player's own, the ghost's and the rivals'.

import { poll } from "../live/poll.js";
import { renewRegion } from "../live/region.js";
import { byId, elapsed } from "../play/page.js";

const POLL_MS = 1000;
const GHOST_MS = 200;

function moveGhost() {
  const bar = byId("ghost")?.querySelector("progress");
  if (!bar) return;
  const now = elapsed();
  bar.value = JSON.parse(bar.dataset.trace).filter(([time]) => time <= now).pop()[1];
}

function moveOwnBar({ detail: { progress } }) {
  const given = Number(byId("race").dataset.given);
  byId("own-lane").querySelector("progress").value = (progress - given) / (1 - given);
}

poll("rivals", "text/html", POLL_MS, (response) => renewRegion("rivals", response).then(moveGhost));
setInterval(moveGhost, GHOST_MS);
document.addEventListener("burrow:moved", moveOwnBar);
