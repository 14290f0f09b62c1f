// Brings a step's cells into view with its sentence. The steps themselves need no script.

const AXES = 22;
const box = (element) => element.getBoundingClientRect();

function bounds(cells) {
  const sides = (name) => cells.map((cell) => box(cell)[name]);
  return {
    left: Math.min(...sides("left")),
    right: Math.max(...sides("right")),
    top: Math.min(...sides("top")),
    bottom: Math.max(...sides("bottom")),
  };
}

function fit(cells, frame) {
  const { left, right, top, bottom } = bounds(cells);
  // The axes take room at one end, and the arrowheads at the other.
  return right - left <= frame.clientWidth - 2 * AXES + 4 && bottom - top <= frame.clientHeight - 2 * AXES + 4;
}

// Scrolls the frame alone, and only if the cells or their neighbours are hidden.
function centre(cells, frame) {
  const [own, view, room] = [bounds(cells), box(frame), AXES + box(cells[0]).width];
  const shift = (start, end) =>
    own[start] >= view[start] + room && own[end] <= view[end] - room ? 0 : (own[start] + own[end] - view[start] - view[end]) / 2;
  frame.scrollBy(shift("left", "right"), shift("top", "bottom"));
}

function isOnScreen(cell) {
  const { left, right, top, bottom } = box(cell);
  return [top + 2, bottom - 2].every((y) => cell.contains(document.elementFromPoint((left + right) / 2, y)));
}

// `scope` holds a board, and perhaps steps. A step whose cells cannot all be seen shows close-ups.
export function point(scope, { scrollPage = true } = {}) {
  const frame = scope.querySelector(".board-frame");
  const marked = (...marks) => marks.flatMap((mark) => [...frame.querySelectorAll(mark)]);
  const chosen = scope.querySelector("[data-step]:checked");
  const step = chosen?.nextElementSibling;
  const cells = chosen ? marked(`.mark-step-${chosen.dataset.step}`) : [];
  const near = [...cells, ...marked(".mark-target", ".player", ".hit", ".mark-named")];
  const drawn = (kind) => marked(`${kind}[data-in~="${chosen?.dataset.step}"]`);
  const inUse = [...near, ...drawn(".lit"), ...drawn(".supposed")];
  const all = [...inUse, ...drawn(".face"), ...marked(".mark-clue")];
  const shown = [all, inUse, near, cells, all.slice(0, 1)].find((some) => some.length && fit(some, frame));
  step?.classList.remove("apart");
  if (!shown) return;
  centre(shown, frame);
  // Words that stick to the screen are in view already. If not all fits, the last here wins.
  const words = step && !step.closest("#coach") ? [step] : [];
  const reveal = () => {
    if (!scrollPage) return;
    for (const part of [frame, ...[...shown].reverse(), ...words]) part.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  reveal();
  if (cells.every((cell) => shown.includes(cell) && (!scrollPage || isOnScreen(cell)))) return;
  step.classList.add("apart");
  if (scrollPage) words[0]?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-step]")) point(target.closest(".pointing, .game"));
});

// The arrow keys are the radio buttons' own, but these look like buttons.
document.addEventListener("keydown", (event) => {
  if (!event.target.matches(".steps input") || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  const next = event.target.nextElementSibling.nextElementSibling;
  next?.focus({ preventScroll: true });
  next?.click();
});

for (const scope of document.querySelectorAll(".pointing")) point(scope, { scrollPage: false });
