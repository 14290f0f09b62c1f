// Turns mouse and touch events into four gestures on a cell: press, tap, hold and middle.
// A hold is a right-click or a long press.

import { cellOf } from "./grid.js";
import { board } from "./page.js";

const LONG_PRESS = 380;
const SCROLL_DISTANCE = 10;

export function listenToPointer({ press, tap, hold, middle }) {
  const on = (name, listener) => board.addEventListener(name, listener);
  let finger = null;
  let button = null;
  let timer;
  // One gesture can fire several events. Once it has acted, the rest are ignored.
  let spent = false;

  function act(gesture, cell) {
    clearTimeout(timer);
    press(null);
    if (cell && !spent) gesture?.(cell);
    spent = true;
  }

  function release() {
    clearTimeout(timer);
    press(null);
    timer = setTimeout(() => (spent = false), 400);
  }

  on("pointerdown", (event) => {
    const cell = cellOf(event);
    clearTimeout(timer);
    spent = false;
    finger = event.pointerType === "mouse" ? null : event;
    if (!finger) return;
    if (!event.isPrimary) return act();
    press(cell);
    if (hold) timer = setTimeout(() => act(hold, cell), LONG_PRESS);
  });
  on("pointermove", ({ clientX: x, clientY: y, buttons }) => {
    if (finger && buttons && Math.hypot(x - finger.clientX, y - finger.clientY) > SCROLL_DISTANCE) {
      clearTimeout(timer);
      press(null);
    }
  });
  on("pointercancel", () => {
    act();
    release();
  });
  on("pointerup", () => finger && release());

  // As in a desktop game, a flag comes at the press, and a dig wherever the button is let go.
  on("mousedown", (event) => {
    if (finger) return;
    spent = false;
    if (event.button === 2 || event.ctrlKey) return act(hold, cellOf(event));
    if (event.button > 2) return;
    if (event.button === 1) event.preventDefault();
    button = event.button;
    press(cellOf(event));
  });
  on("mouseover", (event) => button !== null && press(cellOf(event)));
  addEventListener("mouseup", (event) => {
    if (finger) return;
    if (event.button === button) {
      spent = false;
      act(button ? middle : tap, cellOf(event));
      button = null;
    }
    release();
  });

  // A finger's tap, or a screen reader's. The browser sends none after a scroll.
  on("click", (event) => {
    if (!spent && cellOf(event)) tap(cellOf(event));
    spent = false;
  });
  on("contextmenu", (event) => {
    event.preventDefault();
    act(hold, cellOf(event));
    if (!finger) release();
  });
}

let pressed = [];

export function showPressed(cells) {
  for (const cell of pressed) delete cell.dataset.pressed;
  for (const cell of (pressed = cells)) cell.dataset.pressed = "";
}
