// Runs a round's countdowns, from the time that the server said was left.

import { asTime } from "../site.js";

const deadlines = new WeakMap();

export function countDown() {
  for (const timer of document.querySelectorAll("[data-left]")) {
    const { left } = timer.dataset;
    if (deadlines.get(timer)?.left !== left) deadlines.set(timer, { left, at: Date.now() + Number(left) });
    const seconds = Math.max(0, Math.ceil((deadlines.get(timer).at - Date.now()) / 1000));
    const text = asTime(seconds);
    if (timer.textContent !== text) timer.textContent = text;
  }
}
