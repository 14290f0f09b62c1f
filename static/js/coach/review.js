// Moves through a review in place. The server draws each frame; only the latest one is fetched.

import { parseWithChangedRows } from "./board.js";
import { Playback } from "./playback.js";
import { point } from "./pointing.js";

const byId = (id) => document.getElementById(id);
const slider = byId("slider");
let shownMove = slider.valueAsNumber;
let fetching = false;
// Playback has drawn the board, so the coach's words for it are still to be fetched.
let sketched = false;
// The page chose the move that it opened on, so the game is watched from its start.
let moveChosen = new URLSearchParams(location.search).has("move");
const playback = new Playback({ show: showSketch, end: () => goToMove(shownMove), fail: showTrouble });

const urlOf = (move) => `${location.pathname}?move=${move}`;

function setSlider(move) {
  slider.value = move;
  byId("cursor").setAttribute("x", slider.valueAsNumber - 0.5);
  moveChosen = true;
}

function goToMove(move) {
  pause();
  setSlider(move);
  if (!fetching) return fetchUntilCurrent();
}

function showTrouble() {
  pause();
  setSlider(shownMove);
  byId("trouble").hidden = false;
}

async function fetchUntilCurrent() {
  fetching = true;
  try {
    while (!playback.running && (sketched || shownMove !== slider.valueAsNumber)) {
      const move = slider.valueAsNumber;
      const response = await fetch(`${urlOf(move)}&frame`);
      if (!response.ok) throw new Error(response.statusText);
      const html = await response.text();
      if (playback.running) break;
      showFrame(parseWithChangedRows(html));
      [shownMove, sketched] = [move, false];
    }
    byId("trouble").hidden = true;
    updateAddressSoon();
  } catch {
    showTrouble();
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
  byId("verdict").removeAttribute("aria-live");
  for (const id of ["verdict", "onward"]) {
    byId(id).replaceChildren(...frame.getElementById(id).childNodes);
  }
  slider.setAttribute("aria-valuetext", frame.getElementById("verdict").dataset.textPosition);
  point(byId("replay"), { scrollPage: false });
}

function showSketch(move, { heading, verdict }) {
  if (!sketched) byId("onward").replaceChildren(byId("while-playing").content.cloneNode(true));
  [shownMove, sketched] = [move, true];
  setSlider(move);
  slider.setAttribute("aria-valuetext", heading);
  const [title, tags] = [document.createElement("h2"), document.createElement("div")];
  title.textContent = heading;
  Object.assign(tags, { className: "row tags", innerHTML: verdict }).prepend(title);
  // Several moves a second are too many to hear. The one that it stops on is read out.
  byId("verdict").setAttribute("aria-live", "off");
  byId("verdict").replaceChildren(tags);
  point(byId("replay"), { scrollPage: false });
}

function showButton() {
  const button = byId("autoplay");
  button.textContent = playback.running ? button.dataset.textPause : button.dataset.textPlay;
  button.toggleAttribute("data-playing", playback.running);
}

function pause() {
  playback.stop();
  showButton();
}

function watch() {
  byId("trouble").hidden = true;
  playback.start(moveChosen && slider.value !== slider.max ? slider.valueAsNumber : 1);
  showButton();
  byId("replay").querySelector(".board-frame").scrollIntoView({ block: "nearest" });
}

// Browsers limit how often the address may change.
let addressTimer;
function updateAddressSoon() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", urlOf(shownMove)), 300);
}

slider.addEventListener("input", () => goToMove(slider.value));

byId("autoplay").addEventListener("click", () => (playback.running ? goToMove(shownMove) : watch()));
document.addEventListener("visibilitychange", () => playback.running && goToMove(shownMove));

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
  const taken = event.target.closest("input, select, .board-frame");
  if (!by || taken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  goToMove(slider.valueAsNumber + by);
});

// Not sooner, or the browser's own scroll to the fragment would undo it.
if (location.hash === "#proof") addEventListener("load", () => requestAnimationFrame(() => point(byId("replay"))));
