// The second half of a double click lands on whatever the first put there: a new page, a number
// just dug, a board that has scrolled. On a game's page it must do nothing. Every page loads this,
// to note where the first half fell.

const DOUBLE_CLICK_MS = 500;
export const SLIP_PX = 8;
// A finger slips further, but within one board 24 px could be the next cell.
const FINGER_SLIP_PX = 16;
const FINGER_SLIP_BETWEEN_PAGES_PX = 30;
const STORED_AS = "last-click";

let last = null;
let second = false;

export const isSecondClick = () => second;

function describe({ clientX: x, clientY: y, target }) {
  const control = target.closest?.("a, button, input, summary");
  const name = control && (control.id || control.textContent);
  const action = control?.form?.getAttribute("action");
  const [onBoard, once, countsAgain] = ["#board", "[data-once]", "[data-second-click-counts]"].map((selector) => Boolean(target.closest?.(selector)));
  return { x, y, time: Date.now(), name, action, onBoard, once, countsAgain };
}

function completesDoubleClick(click, { detail }) {
  const finger = matchMedia("(pointer: coarse)").matches;
  // The system's own count heeds a slow double-click setting.
  const counted = !finger && detail === 2;
  if (!counted && Math.abs(click.time - last.time) > DOUBLE_CLICK_MS) return false;
  if (click.name === last.name) {
    // A button may be pressed fast, as the pad's arrows are, so long as it still does the same thing.
    return (click.onBoard && !click.countsAgain) || click.once || (counted && click.action !== last.action);
  }
  const fingerSlip = last.onEarlierPage ? FINGER_SLIP_BETWEEN_PAGES_PX : FINGER_SLIP_PX;
  return Math.hypot(click.x - last.x, click.y - last.y) < (finger ? fingerSlip : SLIP_PX);
}

// A tap sends this too, and a scroll does not.
function notePress(event) {
  const click = event.button === 0 && !event.ctrlKey ? describe(event) : null;
  second = Boolean(click && last && event.target.closest?.("#game")) && completesDoubleClick(click, event);
  // The half second runs from the first click, so steady tapping is not dropped for ever.
  if (!second) last = click;
}

function swallowSecondClick(event) {
  // A click made by a key has no count.
  if (!second || !event.detail) return;
  event.preventDefault();
  event.stopPropagation();
}

function passToNextPage() {
  const mayHaveLedThere = last && !last.onBoard;
  sessionStorage.setItem(STORED_AS, JSON.stringify(mayHaveLedThere ? { ...last, onEarlierPage: true } : null));
}

addEventListener("mousedown", notePress, { capture: true });
addEventListener("click", swallowSecondClick, { capture: true });
try {
  last = JSON.parse(sessionStorage.getItem(STORED_AS));
  addEventListener("pagehide", passToNextPage);
} catch {
  // Blocking cookies blocks this storage too, and then no game can start.
}
