// Runs a round's countdowns, from the time that the server said was left.

const deadlines = new WeakMap();

export function countDown() {
  for (const timer of document.querySelectorAll("[data-left]")) {
    const { left } = timer.dataset;
    if (deadlines.get(timer)?.left !== left) deadlines.set(timer, { left, at: Date.now() + Number(left) });
    const seconds = Math.max(0, Math.ceil((deadlines.get(timer).at - Date.now()) / 1000));
    const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
    const text = parts.slice(parts[0] ? 0 : 1).map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
    if (timer.textContent !== text) timer.textContent = text;
  }
}
