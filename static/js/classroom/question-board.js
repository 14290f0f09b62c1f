// Scrolls a large board to a question's letters, each time the question or its stage is new.

import { point } from "../coach/pointing.js";

let shown;

function findTheLetters() {
  const board = document.querySelector("[data-shows]");
  if (board && board.dataset.shows !== shown) point(board.parentNode, { scrollPage: false });
  shown = board?.dataset.shows;
}

findTheLetters();
document.addEventListener("burrow:refreshed", findTheLetters);
