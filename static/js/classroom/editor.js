// Keeps the editor's grid, text and size in step, and asks the server about the board when edits pause.

import { brushes, canDraw, canvas, draw, rowsIn } from "./canvas.js";

const CHECK_AFTER_MS = 350;

const form = document.getElementById("editor");
const finding = document.getElementById("finding");
const [text, width, height] = ["layout", "columns", "rows"].map((id) => document.getElementById(id));
const blank = brushes[0].value;
const isSide = (cells) => Number.isInteger(cells) && cells > 0 && cells <= form.dataset.mostCells;
// What a typed size crops or pads. On the way to 12 a width is 1, which must lose nothing.
let uncropped = rowsIn(canvas);
let checkTimer;

// The drawing's own width or height. A field that differs from it is for the server to apply or refuse.
const shown = (field) => form.elements[`shown_${field.name}`];
const isTyped = (field) => field.value !== shown(field).value;

function showSide(field, cells) {
  if (cells !== Number(shown(field).value)) field.value = shown(field).value = cells;
}

function show(rows) {
  draw(rows);
  if (!rows.length) return;
  showSide(width, rows[0].length);
  showSide(height, rows.length);
}

function readText() {
  const rows = text.value.trim().split("\n");
  // The server reads anything less plain, such as cells from a spreadsheet.
  uncropped = isSide(rows[0].length) && isSide(rows.length) && canDraw(rows) ? rows : [];
  for (const field of [width, height]) field.value = shown(field).value;
  show(uncropped);
  edited();
}

function resize() {
  const [across, down] = [Number(width.value), Number(height.value)];
  if (uncropped.length && isSide(across) && isSide(down)) {
    const rows = Array.from({ length: down }, (_, y) => (uncropped[y] || "").slice(0, across).padEnd(across, blank));
    text.value = rows.join("\n");
    show(rows);
  }
  edited();
}

function paint(event) {
  const cell = event.target.closest("button");
  if (!cell) return;
  event.preventDefault();
  const [x, y] = cell.value.split(" ").map(Number);
  const brush = brushes.find((one) => one.checked);
  const symbol = cell.textContent === brush.value ? blank : brush.value;
  uncropped = rowsIn(canvas).map((row) => ("single" in brush.dataset ? row.split(brush.value).join(blank) : row));
  uncropped[y] = uncropped[y].slice(0, x) + symbol + uncropped[y].slice(x + 1);
  text.value = uncropped.join("\n");
  draw(uncropped);
  edited();
}

function edited() {
  keep();
  showNotice(finding.dataset.textChecking);
  clearTimeout(checkTimer);
  checkTimer = setTimeout(check, CHECK_AFTER_MS);
}

function fill(element, ...children) {
  element.textContent = "";
  element.append(...children);
}

function showNotice(words, { bad = false } = {}) {
  const className = bad ? "notice bad" : "notice";
  fill(finding, Object.assign(document.createElement("p"), { className, textContent: words }));
}

async function check() {
  const thisCheck = checkTimer;
  const fresh = await fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) })
    .then((response) => response.text())
    .catch(() => "")
    .then((html) => new DOMParser().parseFromString(html, "text/html"));
  if (thisCheck !== checkTimer) return;
  fill(document.getElementById("stuck"));
  if (!fresh.getElementById("editor")) return showNotice(finding.dataset.textFailed);
  const rows = rowsIn(fresh.getElementById("canvas"));
  if (!uncropped.length) uncropped = rows;
  if (rows.length && [width, height].some(isTyped)) text.value = rows.join("\n");
  show(rows);
  keep();
  const refusal = fresh.querySelector("[role=alert]");
  if (refusal) return showNotice(refusal.textContent, { bad: true });
  for (const id of ["finding", "stuck"]) fill(document.getElementById(id), ...fresh.getElementById(id).childNodes);
}

// The tab keeps a drawing for each class and game. Storage throws where cookies are blocked.
function keep() {
  try {
    sessionStorage.setItem(form.action, text.value);
  } catch (error) {
    history.replaceState({ text: text.value }, "");
  }
}

function kept() {
  try {
    return sessionStorage.getItem(form.action);
  } catch (error) {
    return history.state && history.state.text;
  }
}

const earlier = "posted" in form.dataset && !history.state ? null : kept();
// From now on this page is a GET, so Back and reload send no form again.
history.replaceState({}, "", form.action);
if (earlier === null || earlier === text.value) {
  keep();
} else {
  text.value = earlier;
  readText();
}

// A browser would put these fields back by itself, and leave the grid behind.
for (const field of [text, width, height]) field.setAttribute("autocomplete", "off");
form.addEventListener("input", () => document.querySelectorAll("[role=alert]").forEach((old) => old.remove()));
canvas.addEventListener("click", paint);
text.addEventListener("input", readText);
width.addEventListener("input", resize);
height.addEventListener("input", resize);
