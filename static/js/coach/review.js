// Moves through a review in place. The server draws each frame; only the latest one is fetched.

import { parseWithChangedRows } from "./board.js";

const byId = (id) => document.getElementById(id);
const slider = byId("slider");
let shownMove = slider.valueAsNumber;
let fetching = false;

const urlOf = (move) => `${location.pathname}?move=${move}`;

// Brings a marked cell of a large board into its frame, and never scrolls the page.
function scrollToMark(...marks) {
  const board = byId("board");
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

function goToMove(move) {
  slider.value = move;
  byId("cursor").setAttribute("x", slider.valueAsNumber - 0.5);
  if (!fetching) fetchUntilCurrent();
}

async function fetchUntilCurrent() {
  fetching = true;
  try {
    while (shownMove !== slider.valueAsNumber) {
      const move = slider.valueAsNumber;
      const response = await fetch(`${urlOf(move)}&frame`);
      if (!response.ok) throw new Error(response.statusText);
      showFrame(parseWithChangedRows(await response.text()));
      shownMove = move;
    }
    byId("trouble").hidden = true;
    updateAddressSoon();
  } catch {
    byId("trouble").hidden = false;
    goToMove(shownMove);
  }
  fetching = false;
}

// Cell by cell: replacing a row would make the browser style every row below it again.
function updateRow(fresh) {
  const { cells } = byId("board").tBodies[0].rows[fresh.cells[0].textContent];
  [...fresh.cells].forEach((cell, index) => {
    if (cell.isEqualNode(cells[index])) return;
    cells[index].className = cell.className;
    cells[index].replaceChildren(...cell.childNodes);
  });
}

function showFrame(frame) {
  frame.querySelectorAll("#board tbody tr").forEach(updateRow);
  if (byId("onward").contains(document.activeElement)) slider.focus({ preventScroll: true });
  for (const id of ["verdict", "onward"]) {
    byId(id).replaceChildren(...frame.getElementById(id).childNodes);
  }
  slider.setAttribute("aria-valuetext", frame.getElementById("verdict").dataset.textPosition);
  scrollToMark(".mark-target", ".player", ".hit");
}

// Browsers limit how often the address may change.
let addressTimer;
function updateAddressSoon() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", urlOf(shownMove)), 300);
}

slider.addEventListener("input", () => goToMove(slider.value));

byId("chart").addEventListener("click", ({ clientX, currentTarget }) => {
  const box = currentTarget.getBoundingClientRect();
  goToMove(Math.ceil(((clientX - box.x) / box.width) * (slider.max - 1)));
  byId("replay").scrollIntoView({ block: "nearest" });
});

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href$="#replay"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { by } = link.dataset;
  goToMove(by ? slider.valueAsNumber + Number(by) : new URL(link.href).searchParams.get("move"));
  if (!byId("scrubber").contains(link)) byId("replay").scrollIntoView({ block: "nearest" });
});

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  // The slider has its own keys, and a focused board scrolls with them.
  const taken = event.target.closest("input, .board-frame");
  if (!by || taken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  goToMove(slider.valueAsNumber + by);
});

scrollToMark(".mark-target", ".player", ".hit");
