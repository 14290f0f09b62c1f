// The editor's grid of cells, as templates/classroom/editor.html draws it.

const easel = document.getElementById("easel");
export const canvas = document.getElementById("canvas");
export const brushes = [...document.getElementsByName("brush")];

const brushOf = (symbol) => brushes.find((brush) => brush.value === symbol);
const cellsIn = (table) => [...table.querySelectorAll("tbody tr")].map((row) => [...row.querySelectorAll("button")]);

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function layOut(width, height) {
  const upTo = (count, each) => Array.from({ length: count }, (_, index) => each(index));
  const cell = (x, y) => make("td", {}, make("button", { name: "paint", value: `${x} ${y}` }));
  const row = (y) => make("tr", {}, make("th", { scope: "row" }, y), ...upTo(width, (x) => cell(x, y)));
  const columns = upTo(width, (x) => make("th", { scope: "col" }, x));
  const head = make("thead", {}, make("tr", {}, make("td", {}), ...columns));
  const body = make("tbody", { translate: false }, ...upTo(height, row));
  canvas.textContent = "";
  canvas.append(head, body);
}

function paint(cell, symbol) {
  if (cell.textContent === symbol) return;
  const { name, textContents } = brushOf(symbol).dataset;
  cell.textContent = symbol;
  cell.className = `paint paint-${name}`;
  cell.setAttribute("aria-label", `${cell.value}, ${textContents}`);
}

export const rowsIn = (table) => cellsIn(table).map((row) => row.map((cell) => cell.textContent).join(""));

export const canDraw = (rows) =>
  rows.every((row) => row.length === rows[0].length && [...row].every(brushOf));

// No rows stand for a text that has not been read. Cells stay where they can, and so keep the focus.
export function draw(rows) {
  easel.classList.toggle("unread", !rows.length);
  if (!rows.length) return;
  const shown = cellsIn(canvas);
  if (shown.length !== rows.length || shown[0].length !== rows[0].length) layOut(rows[0].length, rows.length);
  cellsIn(canvas).forEach((row, y) => row.forEach((cell, x) => paint(cell, rows[y][x])));
}
