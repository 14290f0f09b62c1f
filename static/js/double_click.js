// One rule for every page: whatever has just come under the pointer takes no press for half a second.
// The second half of a double click would land on it: a new page, a number just dug, the next row
// of a list. Keys always work. Without scripts, site.css keeps the rule.

const DOUBLE_CLICK_MS = 500;
// However slow a page was to come, nobody can have read it sooner than this.
const GLANCE_MS = 250;
export const SLIP_PX = 8;
// A finger slips further.
const FINGER_SLIP_PX = 16;
const FINGER_SLIP_BETWEEN_PAGES_PX = 30;
const STORED_AS = "last-click";
const CONTROLS = "a, button, input, summary";

// A game is played against the clock, so there each click is judged, and nothing is covered.
const inGame = Boolean(document.getElementById("game"));
const cover = Object.assign(document.createElement("div"), { className: "click-cover" });
let coverTimer;
let last = null;
let second = false;

export const isSecondClick = () => second;

const isFinger = () => matchMedia("(pointer: coarse)").matches;
const slip = () => (!isFinger() ? SLIP_PX : last.onEarlierPage ? FINGER_SLIP_BETWEEN_PAGES_PX : FINGER_SLIP_PX);
const timeLeft = () => (last ? DOUBLE_CLICK_MS - Math.abs(Date.now() - last.time) : 0);
const nameOf = (control) => control && (control.id || control.value || control.textContent);

function describe({ clientX: x, clientY: y, target }) {
  const control = target.closest?.(CONTROLS);
  const action = control?.form?.getAttribute("action");
  const [onBoard, once, countsAgain] = ["#game #board", "[data-once]", "[data-second-click-counts]"].map((selector) => Boolean(target.closest?.(selector)));
  return { x, y, time: Date.now(), name: nameOf(control), action, onBoard, once, countsAgain };
}

function completesDoubleClick(click, { detail, target }) {
  // The system's own count heeds a slow double-click setting.
  const counted = !isFinger() && detail === 2;
  if (!counted && !(inGame && timeLeft() > 0)) return false;
  if (click.name === last.name && !last.onEarlierPage) {
    // A button may be pressed fast, as the pad's arrows are, so long as it still does the same thing.
    return (click.onBoard && !click.countsAgain) || click.once || (counted && click.action !== last.action);
  }
  // Between small cells, a finger that has gone half a cell meant the next one.
  const halfACell = click.onBoard && last.onBoard ? target.offsetWidth / 2 : Infinity;
  return Math.hypot(click.x - last.x, click.y - last.y) < Math.min(slip(), halfACell);
}

// A tap sends this too, and a scroll does not.
function notePress(event) {
  const click = event.button === 0 && !event.ctrlKey ? describe(event) : null;
  second = event.target === cover || (Boolean(click && last) && completesDoubleClick(click, event));
  // The half second runs from the first click, so steady tapping is not dropped for ever.
  if (!second) last = click;
}

function swallowSecondClick(event) {
  // A click made by a key has no count.
  if (!second || !event.detail) return;
  event.preventDefault();
  event.stopPropagation();
}

function coverLastClick() {
  if (timeLeft() <= 0) return;
  cover.style.cssText = `left: ${last.x}px; top: ${last.y}px; padding: ${slip()}px`;
  document.body.append(cover);
  clearTimeout(coverTimer);
  coverTimer = setTimeout(() => cover.remove(), timeLeft());
}

// A fold that closes, or a scroll, can bring another control to the spot.
function coverIfChanged() {
  if (inGame || timeLeft() <= 0 || !last.name) return;
  const control = document.elementFromPoint(last.x, last.y)?.closest(CONTROLS);
  if (control && nameOf(control) !== last.name) coverLastClick();
}

// Until the next page comes, a second click would send the same form again.
function noteLeaving({ defaultPrevented, type, target }) {
  if (defaultPrevented || timeLeft() <= 0 || !(type === "submit" || target.closest("a[href]"))) return;
  last.leaves = true;
  coverLastClick();
}

function passToNextPage() {
  sessionStorage.setItem(STORED_AS, JSON.stringify(last?.onBoard ? null : last));
}

function takeFromEarlierPage(click) {
  if (!click) return;
  const time = click.leaves ? Math.max(click.time, Date.now() + GLANCE_MS - DOUBLE_CLICK_MS) : click.time;
  last = { ...click, time, leaves: false, onEarlierPage: true };
  if (!inGame) coverLastClick();
}

// What a press would do. A button with an id may change its words and still be the same.
function purposeOf(control) {
  const { id, href, form, value, textContent } = control;
  const row = control.closest("li, tr")?.id;
  return href ?? [row, id || textContent, control.getAttribute("formaction") ?? form?.getAttribute("action"), value].join();
}

// A fold or a field does no harm.
function controlsOnPage() {
  const all = [...document.querySelectorAll(":is(a, button):not(.board *)")];
  return all.map((control) => ({ control, purpose: purposeOf(control), box: control.getBoundingClientRect() }));
}

// Runs `change`, which renews part of the page, perhaps just as someone aims at it.
export function changeUnderPointer(change) {
  const before = controlsOnPage();
  change();
  for (const { control, purpose, box } of controlsOnPage()) {
    const stayed = (old) => old.purpose === purpose && Math.abs(old.box.x - box.x) <= box.width / 2 && Math.abs(old.box.y - box.y) <= box.height / 2;
    if (!before.some(stayed)) control.animate({ pointerEvents: ["none", "none"] }, DOUBLE_CLICK_MS);
  }
}

addEventListener("mousedown", notePress, { capture: true });
addEventListener("click", swallowSecondClick, { capture: true });
for (const name of ["click", "submit"]) addEventListener(name, noteLeaving);
for (const name of ["scroll", "toggle", "change"]) addEventListener(name, coverIfChanged, { capture: true });
try {
  takeFromEarlierPage(JSON.parse(sessionStorage.getItem(STORED_AS)));
  addEventListener("pagehide", passToNextPage);
  document.documentElement.classList.remove("followed");
} catch {
  // Blocking cookies blocks this storage too, and then site.css keeps the rule.
}
