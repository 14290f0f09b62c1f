// Paints the editor's cells at once, and asks the server about the board when the clicks pause.

const form = document.getElementById("editor");
const finding = document.getElementById("finding");
const brushes = [...form.elements.brush];
let checkTimer;
let editCount = 0;

function paint(cell, brush) {
  cell.textContent = brush.value;
  cell.className = `paint paint-${brush.dataset.name}`;
  cell.setAttribute("aria-label", `${cell.value}, ${brush.dataset.textContents}`);
}

function showNotice(words) {
  const notice = Object.assign(document.createElement("p"), { className: "notice", textContent: words });
  finding.replaceChildren(notice);
}

async function check() {
  const checkedEdit = editCount;
  try {
    const response = await fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    if (checkedEdit !== editCount) return;
    for (const id of ["finding", "stuck"]) {
      document.getElementById(id).replaceChildren(...fresh.getElementById(id).childNodes);
    }
  } catch {
    showNotice(finding.dataset.textFailed);
  }
}

document.getElementById("canvas")?.addEventListener("click", (event) => {
  const cell = event.target.closest("button");
  const rows = [...event.currentTarget.tBodies[0].rows].map((row) => [...row.querySelectorAll("button")]);
  const canvasText = () => rows.map((row) => row.map((one) => one.textContent).join("")).join("\n");
  // Text that was typed since is newer than the cells, so then the server paints on that.
  if (!cell || form.elements.layout.value !== canvasText()) return;
  event.preventDefault();
  const [blank] = brushes;
  const chosen = brushes.find((brush) => brush.checked);
  const brush = cell.textContent === chosen.value ? blank : chosen;
  if ("single" in brush.dataset) {
    for (const other of rows.flat()) if (other.textContent === brush.value) paint(other, blank);
  }
  paint(cell, brush);
  form.elements.layout.value = canvasText();
  editCount += 1;
  showNotice(finding.dataset.textChecking);
  clearTimeout(checkTimer);
  checkTimer = setTimeout(check, 350);
});
