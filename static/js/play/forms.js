// Sends the game page's forms through the queue, so that none of them loads a page.

import { keyOf } from "../keys.js";
import { tabStopCell } from "./grid.js";
import { byId, game, repeatErrorAtField, showPending } from "./page.js";
import { enqueue, gameId, loadPage, newKey, play, playAhead } from "./queue.js";
import { reveal } from "./sight.js";

// Safari before 15.4 has no `event.submitter`. Enter in a field clicks its form's button too.
let clickedButton = null;

export const pressMove = (move, button) => showPending(button, "", playAhead(() => ({ move })));

async function submitMove({ elements }, button) {
  if (button?.name) return pressMove(button.value, button);
  const typed = elements.move.value;
  elements.move.value = "";
  if (await play(() => typed)) return reveal(byId(game.dataset.movedOn)?.parentNode ?? tabStopCell());
  if (!byId("move")) return;
  byId("move").value ||= typed;
  repeatErrorAtField();
}

// By the time that it is sent, a shared board may have become a game with an address of its own.
function submitInPlace(form, button) {
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.set(button.name, button.value);
  const route = (button?.getAttribute("formaction") ?? form.getAttribute("action")).split("/").pop();
  enqueue({ run: () => loadPage(`${game.dataset.url}/${route}`, body) });
}

function restart(form) {
  function run() {
    const fields = { replaces: gameId() ?? "", turn: game.dataset.turn, key: newKey(), patch: 1 };
    return loadPage(form.action, new URLSearchParams({ ...Object.fromEntries(new FormData(form)), ...fields }));
  }
  showPending(game, "restart", enqueue({ run }));
}

const SENDERS = { "[data-moves]": submitMove, "[data-in-place]": submitInPlace, "#new-board": restart };

document.addEventListener("click", ({ target }) => (clickedButton = target.closest("button")));
document.addEventListener("submit", (event) => {
  const form = event.target;
  const kind = Object.keys(SENDERS).find((selector) => form.matches(selector));
  if (!kind) return;
  event.preventDefault();
  SENDERS[kind](form, clickedButton?.form === form ? clickedButton : null);
});
// A held Enter would press a button again and again.
game.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
document.addEventListener("keydown", (event) => {
  const plain = !(event.ctrlKey || event.altKey || event.metaKey || event.target.closest("input, textarea, select"));
  if (!(plain && ["n", "f2"].includes(keyOf(event)) && byId("new-board"))) return;
  event.preventDefault();
  if (!event.repeat) restart(byId("new-board"));
});
