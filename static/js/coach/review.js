// Moves through a review in place. The server draws each frame; only the latest one is fetched.

import { parseWithChangedRows } from "./board.js";
import { point } from "./pointing.js";

const byId = (id) => document.getElementById(id);
const slider = byId("slider");
let shownMove = slider.valueAsNumber;
let fetching = false;

const urlOf = (move) => `${location.pathname}?move=${move}`;

function goToMove(move) {
  slider.value = move;
  byId("cursor").setAttribute("x", slider.valueAsNumber - 0.5);
  if (!fetching) return fetchUntilCurrent();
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
  point(byId("replay"), { scrollPage: false });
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

document.addEventListener("click", async (event) => {
  const link = event.target.closest('a[href*="?move="]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { by } = link.dataset;
  await goToMove(by ? slider.valueAsNumber + Number(by) : new URL(link.href).searchParams.get("move"));
  if (link.hash === "#proof") point(byId("replay"));
  else if (!byId("scrubber").contains(link)) byId("replay").scrollIntoView({ block: "nearest" });
});

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  // The slider has its own keys, and a focused board scrolls with them.
  const taken = event.target.closest("input, .board-frame");
  if (!by || taken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  goToMove(slider.valueAsNumber + by);
});

// Not sooner, or the browser's own scroll to the fragment would undo it.
if (location.hash === "#proof") addEventListener("load", () => requestAnimationFrame(() => point(byId("replay"))));
