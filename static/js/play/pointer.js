// Turns mouse and touch events into three gestures on a cell: tap, hold and middle.
// A hold is a right-click or a long press. Both buttons together are a middle click.
// Each acts only on release, since until then a second button or a scroll can change what it is.

import { isSecondClick, SLIP_PX } from "../double_click.js";
import { cellOf } from "./grid.js";
import { board } from "./page.js";
import { onceSeen, zoomTo } from "./sight.js";

const LONG_PRESS_MS = 380;
const SCROLL_START_PX = 10;
const SMALLEST_TARGET_PX = 18;
const LATE_EVENTS_MS = 400;
const GESTURE_OF_BUTTON = ["tap", "middle", "hold"];
const BOTH_BUTTONS = 3;

// `press(cell, gesture)` shows what is under way, and `press(null)` that nothing is.
export function listenToPointer({ press, ...actions }) {
  const on = (name, listener) => board.addEventListener(name, listener);
  let underWay = null;
  // Where a finger came down. It outlasts the touch, since a tap is followed by mouse events.
  let finger = null;
  // One gesture fires several events. Those that follow the deciding one are ignored.
  let decided = false;
  let timer;
  let mouseDown = null;

  function begin(gesture, cell) {
    clearTimeout(timer);
    underWay = { gesture, cell };
    press(actions[gesture] && cell, gesture);
  }

  function act(gesture, cell) {
    if (!cell || !actions[gesture]) return;
    // A finger cannot pick one cell this small, so it gets a closer look and makes no move.
    if (finger && cell.offsetWidth < SMALLEST_TARGET_PX) zoomTo(cell);
    else onceSeen(actions[gesture])(cell);
  }

  function end({ leaveToClick = false } = {}) {
    clearTimeout(timer);
    underWay = null;
    press(null);
    decided ||= !leaveToClick;
    timer = setTimeout(() => (decided = false), LATE_EVENTS_MS);
  }

  const becomeHold = () => actions.hold && begin("hold", underWay.cell);

  on("pointerdown", (event) => {
    finger = event.pointerType === "mouse" ? null : event;
    if (!finger) return;
    if (!event.isPrimary) return end();
    decided = false;
    begin("tap", cellOf(event));
    timer = setTimeout(becomeHold, LONG_PRESS_MS);
  });
  on("pointermove", ({ clientX: x, clientY: y }) => {
    if (finger && underWay && Math.hypot(x - finger.clientX, y - finger.clientY) > SCROLL_START_PX) {
      // The browser knows best whether a short touch was a tap.
      end({ leaveToClick: underWay.gesture === "tap" });
      clearTimeout(timer);
    }
  });
  on("pointercancel", () => end());
  // A press that began on the old board must not end on the new one.
  document.addEventListener("burrow:restarted", () => underWay && end());
  addEventListener("pointerup", () => {
    if (!finger) return;
    const held = underWay?.gesture === "hold";
    if (held) act("hold", underWay.cell);
    end({ leaveToClick: !held });
  });

  addEventListener("mousedown", (event) => {
    if (finger || !(underWay || cellOf(event))) return;
    if (event.button === 1) event.preventDefault();
    decided = true;
    mouseDown = event;
    if (event.buttons === BOTH_BUTTONS) return begin("middle", cellOf(event));
    begin(event.ctrlKey && event.button === 0 ? "hold" : GESTURE_OF_BUTTON[event.button], cellOf(event));
  });
  // As in a desktop game, a flag goes where the button is pressed, and a dig where it is dragged.
  function aimedAt(event) {
    const slipped = Math.hypot(event.clientX - mouseDown.clientX, event.clientY - mouseDown.clientY) < SLIP_PX;
    return cellOf(slipped || underWay.gesture === "hold" ? mouseDown : event);
  }
  on("mousemove", (event) => {
    if (!finger && underWay && aimedAt(event) !== underWay.cell) begin(underWay.gesture, aimedAt(event));
  });
  addEventListener("mouseup", (event) => {
    if (finger || !(underWay || cellOf(event))) return;
    if (underWay && !(underWay.gesture === "tap" && isSecondClick())) act(underWay.gesture, aimedAt(event));
    end();
  });

  // A finger's tap, or a screen reader's. The browser sends none after a scroll.
  on("click", (event) => {
    if (!decided) act("tap", cellOf(event));
    decided = false;
  });
  // Android's long press, a pen's button, or the menu key.
  on("contextmenu", (event) => {
    event.preventDefault();
    if (finger && underWay) becomeHold();
    else if (!decided) act("hold", cellOf(event));
  });
}

let pressed = [];

export function showPressed(cells, gesture) {
  for (const cell of pressed) delete cell.dataset.pressed;
  for (const cell of (pressed = cells)) cell.dataset.pressed = gesture;
}
