// Brings a step's cells into view with its sentence. The steps themselves need no script.

const AXES = 24;
const box = (element) => element.getBoundingClientRect();

// How far to scroll so that a stretch is in the window: not at all, or to its middle.
function shift(start, end, windowStart, windowEnd) {
  return start >= windowStart && end <= windowEnd ? 0 : (start + end - windowStart - windowEnd) / 2;
}

// Scrolls the frame alone, and leaves room for the cells' neighbours where it can.
export function centre(frame, cells) {
  if (!cells.length) return;
  const [view, boxes] = [box(frame), cells.map(box)];
  const least = (side) => Math.min(...boxes.map((one) => one[side])) - boxes[0].width;
  const most = (side) => Math.max(...boxes.map((one) => one[side])) + boxes[0].width;
  frame.scrollBy(
    shift(least("left"), most("right"), view.left + AXES, view.right - AXES),
    shift(least("top"), most("bottom"), view.top + AXES, view.bottom - AXES),
  );
}

function isInFrame(cell, frame) {
  const [own, view] = [box(cell), box(frame)];
  const { left, top } = box(frame.querySelector("thead td"));
  const clearOfAxes = own.left >= left + AXES - 3 && own.top >= top + AXES - 3;
  return clearOfAxes && own.right <= view.right && own.bottom <= view.bottom;
}

function isOnScreen(cell) {
  const { left, right, top, bottom } = box(cell);
  return [top + 2, bottom - 2].every((y) => cell.contains(document.elementFromPoint((left + right) / 2, y)));
}

// Where the cells cannot all be seen, the step shows close-ups of them.
export function point(steps, { scrollPage = true } = {}) {
  const chosen = steps.querySelector(":checked");
  const frame = steps.closest(".pointing, .game").querySelector(".board-frame");
  const cells = [...frame.querySelectorAll(`.mark-step-${chosen.dataset.step}`)];
  const step = chosen.nextElementSibling;
  const reveal = (parts) => scrollPage && parts.forEach((part) => part.scrollIntoView({ block: "nearest", inline: "nearest" }));
  // One that sticks to the screen is in view already.
  const words = steps.closest("#coach") ? [] : [steps];
  step.classList.remove("apart");
  centre(frame, cells);
  const together = cells.every((cell) => isInFrame(cell, frame));
  if (!together) centre(frame, cells.slice(0, 1));
  reveal([...(together ? cells : cells.slice(0, 1)), ...words]);
  if (together && (!scrollPage || cells.every(isOnScreen))) return;
  step.classList.add("apart");
  reveal(words);
}

document.addEventListener("change", ({ target }) => {
  if (target.matches(".steps input")) point(target.parentNode);
});

// The arrow keys are the radio buttons' own, but these look like buttons.
document.addEventListener("keydown", (event) => {
  if (!event.target.matches(".steps input") || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  const next = event.target.nextElementSibling.nextElementSibling;
  next?.focus();
  next?.click();
});

for (const steps of document.querySelectorAll(".steps")) point(steps, { scrollPage: false });
