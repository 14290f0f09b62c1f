// Brings a marked cell of a large board into its frame, and never scrolls the page.
export function reveal(...marks) {
  const board = document.getElementById("board");
  const cell = marks.map((mark) => board.querySelector(mark)).find(Boolean);
  if (!cell) return;
  const frame = board.closest(".board-frame");
  const [box, { x, y }] = [frame.getBoundingClientRect(), cell.getBoundingClientRect()];
  const away = (distance, size) => (Math.abs(distance) > size * 0.35 ? distance : 0);
  frame.scrollBy(
    away(x - box.x - box.width / 2, box.width),
    away(y - box.y - box.height / 2, box.height),
  );
}
