// Runs students' clocks on the host's pages, in step with the clock on each student's own page.

import { asTime } from "../site.js";

let given, givenAt;

export function runGameClocks() {
  const roundClock = document.querySelector("[data-round-clock]")?.dataset.roundClock;
  if (roundClock !== given) [given, givenAt] = [roundClock, performance.now()];
  const now = Number(given) + performance.now() - givenAt;
  for (const clock of document.querySelectorAll("[data-round-clock] [data-started]")) {
    const text = asTime(Math.max(0, Math.floor((now - clock.dataset.started) / 1000)));
    if (clock.textContent !== text) clock.textContent = text;
  }
}
