// Sends one request until it is answered. The server knows a repeat, so sending again is safe.

import { byId } from "./page.js";

const SLOW_MS = 4000;
const LOST_MS = 20000;
const troubled = new Set();

export const isTroubled = () => troubled.size > 0;
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

function noteTrouble(line, inTrouble) {
  troubled[inTrouble ? "add" : "delete"](line);
  const words = isTroubled() ? byId("connection").dataset.textRetrying : "";
  if (byId("connection").textContent !== words) byId("connection").textContent = words;
}

// Whoever holds the `line` may end it with `cancel`, or `abort` its attempt to start another.
export async function request(url, body, accept, line = {}) {
  const slowTimer = setTimeout(noteTrouble, SLOW_MS, line, true);
  let answer;
  for (let wait = 250; !answer && !line.cancelled; wait = Math.min(wait * 2, 2000)) {
    const attempt = new AbortController();
    Object.assign(line, { abort: () => attempt.abort(), sentAt: performance.now() });
    const lostTimer = setTimeout(line.abort, LOST_MS);
    try {
      const response = await fetch(url, { method: body ? "POST" : "GET", body, headers: { Accept: accept }, signal: attempt.signal });
      const text = await response.text();
      if (response.status < 502) answer = { response, text };
    } catch {
      // It may have arrived all the same.
    }
    clearTimeout(lostTimer);
    if (answer || attempt.signal.aborted) continue;
    noteTrouble(line, true);
    await pause(wait);
  }
  clearTimeout(slowTimer);
  noteTrouble(line, false);
  return line.cancelled ? {} : answer;
}

export function cancel(line) {
  line.cancelled = true;
  line.abort?.();
}
