// Turns mouse and touch events into four gestures on a cell: press, tap, hold and middle.
// A hold is a right-click or a long press.

import { cellOf } from "./grid.js";
import { board } from "./page.js";

const LONG_PRESS_MS = 380;
const SCROLL_START_PX = 10;

export function listenToPointer({ press, tap, hold, middle }) {
  const on = (name, listener) => board.addEventListener(name, listener);
  let touchStart = null;
  let heldButton = null;
  let timer;
  // One gesture can fire several events. Once it has acted, the rest are ignored.
  let hasActed = false;

  function act(gesture, cell) {
    clearTimeout(timer);
    press(null);
    if (cell && !hasActed) gesture?.(cell);
    hasActed = true;
  }

  function release() {
    clearTimeout(timer);
    press(null);
    timer = setTimeout(() => (hasActed = false), 400);
  }

  on("pointerdown", (event) => {
    const cell = cellOf(event);
    clearTimeout(timer);
    hasActed = false;
    touchStart = event.pointerType === "mouse" ? null : event;
    if (!touchStart) return;
    if (!event.isPrimary) return act();
    press(cell);
    if (hold) timer = setTimeout(() => act(hold, cell), LONG_PRESS_MS);
  });
  on("pointermove", ({ clientX: x, clientY: y, buttons }) => {
    if (touchStart && buttons && Math.hypot(x - touchStart.clientX, y - touchStart.clientY) > SCROLL_START_PX) {
      clearTimeout(timer);
      press(null);
    }
  });
  on("pointercancel", () => {
    act();
    release();
  });
  on("pointerup", () => touchStart && release());

  // As in a desktop game, a flag comes at the press, and a dig wherever the button is let go.
  on("mousedown", (event) => {
    if (touchStart) return;
    hasActed = false;
    if (event.button === 2 || event.ctrlKey) return act(hold, cellOf(event));
    if (event.button > 2) return;
    if (event.button === 1) event.preventDefault();
    heldButton = event.button;
    press(cellOf(event));
  });
  on("mouseover", (event) => heldButton !== null && press(cellOf(event)));
  addEventListener("mouseup", (event) => {
    if (touchStart) return;
    if (event.button === heldButton) {
      hasActed = false;
      act(heldButton ? middle : tap, cellOf(event));
      heldButton = null;
    }
    release();
  });

  // A finger's tap, or a screen reader's. The browser sends none after a scroll.
  on("click", (event) => {
    if (!hasActed && cellOf(event)) tap(cellOf(event));
    hasActed = false;
  });
  on("contextmenu", (event) => {
    event.preventDefault();
    act(hold, cellOf(event));
    if (!touchStart) release();
  });
}

let pressed = [];

export function showPressed(cells) {
  for (const cell of pressed) delete cell.dataset.pressed;
  for (const cell of (pressed = cells)) cell.dataset.pressed = "";
}
