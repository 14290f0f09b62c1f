// For every class page, and a class game's: keeps it up to date by polling with ETags.

import { poll } from "../live/poll.js";
import { countDown } from "./countdown.js";
import { runGameClocks } from "./game-clocks.js";

const POLL_MS = 1000;
// Students' pages are many, so they ask less often.
const STUDENT_POLL_MS = 1500;

if (document.getElementById("live")) {
  const pause = document.querySelector(".lobby, #to-do") ? STUDENT_POLL_MS : POLL_MS;
  // Imported here, so that other pages do not download Idiomorph.
  import("../live/region.js").then(({ renewLiveRegion }) => poll("live", "text/html", pause, renewLiveRegion));
}
if (document.getElementById("round-bar")) {
  const refresh = () => document.dispatchEvent(new CustomEvent("burrow:refresh"));
  // An accepted move proves that the round is still open, so it puts the next poll off.
  document.addEventListener("burrow:moved", poll("round-bar", "application/json", STUDENT_POLL_MS, refresh));
}
for (const tick of [countDown, runGameClocks]) {
  tick();
  setInterval(tick, 250);
  document.addEventListener("burrow:refreshed", tick);
}
document.querySelector("[data-print]")?.addEventListener("click", () => print());
