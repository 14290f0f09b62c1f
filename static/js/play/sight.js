// Whether a cell can be seen, and scrolling until it can.

import { board } from "./page.js";

export const frame = board.closest(".board-frame");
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
