// Sends moves and other requests one at a time, in order, and tries each until it is answered.

import { tabStopCell } from "./grid.js";
import { applyPage, applyPatch, byId, game, isOpen, repeatErrorAtField, showError, tell } from "./page.js";
import { reveal } from "./sight.js";

let tasks = [];
let runningTask = null;
// Safari before 15.4 has no `event.submitter`. Enter in a field clicks its form's button too.
let clickedButton = null;

function showRetrying() {
  byId("connection").textContent ||= byId("connection").dataset.textRetrying;
}

async function request(url, body, accept) {
  const slowTimer = setTimeout(showRetrying, 4000);
  for (let pause = 250; ; pause = Math.min(pause * 2, 2000)) {
    try {
      const response = await fetch(url, {
        method: body ? "POST" : "GET",
        body,
        headers: { Accept: accept },
        signal: AbortSignal.timeout?.(20000),
      });
      const text = await response.text();
      if (response.status < 502) {
        clearTimeout(slowTimer);
        byId("connection").textContent = "";
        return { response, text };
      }
    } catch {
      // The request may have arrived. Its key makes it safe to send again.
    }
    showRetrying();
    await new Promise((resume) => setTimeout(resume, pause));
  }
}

async function loadPage(url = game.dataset.url, body = undefined) {
  const { response, text } = await request(url, body, "text/html");
  const page = new DOMParser().parseFromString(text, "text/html");
  const address = page.getElementById("game")?.dataset.url;
  if (address === game.dataset.url) return applyPage(page);
  if (!response.ok) return showError(page.querySelector("[role=alert]")?.textContent);
  runningTask = null;
  tasks = [];
  location.assign(response.url);
}

function showMove(answer) {
  applyPatch(answer);
  if (answer.refresh) refresh();
}

async function send({ route, fields, show }) {
  const form = byId("typed");
  const body = new URLSearchParams(new FormData(form));
  const fromSharedLink = body.has("code");
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  body.set("turn", game.dataset.turn);
  body.set("key", crypto.getRandomValues(new Uint32Array(3)).join("-"));
  body.set("patch", 1);
  const { response, text } = await request(route ? `${game.dataset.url}/${route}` : form.action, body, "application/json");
  const answer = JSON.parse(text);
  if (response.ok) {
    if (fromSharedLink) {
      game.dataset.url = response.headers.get("Location");
      history.replaceState(null, "", game.dataset.url);
      await loadPage();
    } else {
      (show ?? showMove)(answer);
    }
    if (!show) tell("burrow:moved", answer);
    return true;
  }
  if (answer.offer_classic) {
    byId("classic").hidden = false;
    Object.assign(byId("classic").querySelector("button"), { name: "move", value: fields.move });
  }
  if (response.status !== 422 || answer.offer_classic) dropMoves();
  if (response.status === 409) await loadPage();
  showError(answer.error);
  return false;
}

// Moves still waiting were aimed at a board that turned out to be different.
function dropMoves() {
  const dropped = tasks.filter((task) => task.done);
  tasks = tasks.filter((task) => !task.done);
  for (const task of dropped) task.done(false);
}

async function enqueue(task) {
  tasks.push(task);
  if (runningTask) return;
  while ((runningTask = tasks.shift())) {
    const { run, done } = runningTask;
    const accepted = await run().catch((error) => {
      console.error(error);
      dropMoves();
      showError(byId("error").dataset.textCrashed);
    });
    done?.(accepted);
  }
}

// `choose` names the move when its turn comes, or nothing if it has lost its point by then.
// It may instead give one of the game's `route`s and its `fields`, and a way to `show` an answer
// that is no move. The promise says whether the server accepted it.
export function play(choose) {
  return new Promise((done) => {
    async function run() {
      const move = isOpen() && choose();
      return typeof move === "string" ? send({ fields: { move } }) : Boolean(move) && send(move);
    }
    enqueue({ run, done });
  });
}

// Reads one of the game's routes, once the moves before it are made. A stale page catches up first.
export function ask(route, show) {
  async function run() {
    const { response, text } = await request(`${game.dataset.url}/${route}`, undefined, "application/json");
    const answer = JSON.parse(text);
    if (`${answer.turn}` !== game.dataset.turn) await loadPage();
    if (response.ok && isOpen()) show(answer);
  }
  enqueue({ run });
}

function refresh(url) {
  tasks = tasks.filter((task) => !task.isRefresh);
  enqueue({ run: () => loadPage(url), isRefresh: true });
}

async function submitMove({ elements }, button) {
  if (button?.name) return play(() => button.value);
  const typed = elements.move.value;
  elements.move.value = "";
  if (await play(() => typed)) return reveal(byId(game.dataset.movedOn)?.parentNode ?? tabStopCell());
  if (!byId("move")) return;
  byId("move").value ||= typed;
  repeatErrorAtField();
}

function submitInPlace(form, button) {
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.set(button.name, button.value);
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
  enqueue({ run: () => loadPage(url, body) });
}

document.addEventListener("click", ({ target }) => (clickedButton = target.closest("button")));
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-moves], [data-in-place]")) return;
  event.preventDefault();
  (form.matches("[data-moves]") ? submitMove : submitInPlace)(form, clickedButton?.form === form ? clickedButton : null);
});
// A held Enter would press a button again and again.
game.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
document.addEventListener("burrow:refresh", ({ detail }) => refresh(detail?.url ?? undefined));
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
addEventListener("beforeunload", (event) => {
  if (tasks.some((task) => task.done) || (runningTask?.done && byId("connection").textContent)) {
    event.preventDefault();
  }
});
