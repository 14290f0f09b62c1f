// Whether a cell can be seen, and scrolling or zooming until it can.

import { board, cells, game } from "./page.js";

const FINGER_PX = 32;
const frame = board.closest(".board-frame");
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

// Its middle is on the screen, and not under the axes, a toothed edge or a panel.
function isSeen(cell) {
  const { left, top, width, height } = cell.getBoundingClientRect();
  return cell.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}

// Scrolls the frame alone, never the page, until the cell has room around it.
export function keepInView(cell, cellsAround = 3) {
  const [box, view] = [cell.getBoundingClientRect(), frame.getBoundingClientRect()];
  const room = Math.min(box.width * cellsAround + 22, (Math.min(view.width, view.height) - box.width) / 2);
  frame.scrollBy(
    clamp(0, box.right + room - view.right, box.left - room - view.left),
    clamp(0, box.bottom + room - view.bottom, box.top - room - view.top),
  );
}

// Scrolls the page too, if it must.
export function reveal(cell) {
  keepInView(cell, 1);
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (!isSeen(cell)) cell.scrollIntoView({ block: "center", inline: "nearest" });
}

// An action that, on a hidden cell, only brings the cell into view.
export const onceSeen = (action) => (cell) => (isSeen(cell) ? action : reveal)(cell);

// Leaves the whole view for cells of this size, with this cell in the middle.
export function zoomTo(cell, size = FINGER_PX) {
  game.classList.remove("whole");
  frame.style.setProperty("--zoom", `${size}px`);
  keepInView(cell, Infinity);
}

// A step out of a board that scrolls shows all of it, where game.css has a view for that.
function zoomBy(factor) {
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = frame;
  const scrolls = frame.scrollWidth > clientWidth || frame.scrollHeight > clientHeight;
  const before = cells[0].offsetWidth;
  const size = Math.max(before * factor, factor > 1 ? FINGER_PX : 24);
  if (factor > 1 ? before > 110 : before < 24) return;
  if (factor > 1 && game.matches(".whole")) return zoomTo(board.querySelector("[tabindex='0']"), size);
  frame.style.setProperty("--zoom", `${size}px`);
  game.classList.toggle("whole", size < 28 && scrolls && !game.matches(".cols-100, .rows-100"));
  const grown = cells[0].offsetWidth / before;
  frame.scrollTo(
    (scrollLeft + clientWidth / 2) * grown - clientWidth / 2,
    (scrollTop + clientHeight / 2) * grown - clientHeight / 2,
  );
}

for (const button of document.querySelectorAll("[data-zoom]")) {
  button.addEventListener("click", () => zoomBy(Number(button.dataset.zoom)));
}
