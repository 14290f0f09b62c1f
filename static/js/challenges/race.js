// Moves the bars above a challenge game's board: the player's own, the ghost's and the rivals'.

import { poll } from "../live/poll.js";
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

// Not live/region.js, whose library would add a third to a page that loads against the clock.
async function renewRivals(response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  byId("rivals").replaceWith(page.getElementById("rivals"));
  moveGhost();
  // The link may have the focus, and is read out when it changes.
  const [link, fresh] = [byId("race-link"), page.getElementById("race-link")];
  if (!link.isEqualNode(fresh)) link.replaceChildren(...fresh.childNodes);
}

poll("rivals", "text/html", POLL_MS, renewRivals);
setInterval(moveGhost, GHOST_MS);
document.addEventListener("burrow:moved", moveOwnBar);
