// Keeps the page's requests in the player's order. Moves overlap, in a chain that the server applies
// in order (webapp/games/chains.py). Any other request waits for those before it, and runs alone.

import { announce, applyPage, applyPatch, byId, game, isOpen, showError, tell } from "./page.js";
import { cancel, isTroubled, pause, request } from "./request.js";

// HTTP/1.1 gives a site six connections, and a class's poll needs one.
const MOST_IN_FLIGHT = 5;
// As long as the server keeps an early post waiting.
const OVERDUE_MS = 1000;
const READING_MS = 3000;

let waiting = [];
let inFlight = [];
let alone = null;
let chain;
// The address of a page to catch up with, once nothing else is going on, and the request for it.
let outdated = null;
let renewal = null;

export const gameId = () => game.dataset.url.match(/\/games\/(\w+)$/)?.[1];
export const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

function adopt(url) {
  game.dataset.url = url;
  history.replaceState(null, "", url);
}

// Between two games of one kind, only the cells and the refreshed regions differ.
const kindOf = (page) => !page.querySelector(".has-banner") && page.getElementById("game-title")?.textContent;

export async function loadPage(url = game.dataset.url, body = undefined, line = {}) {
  const known = outdated;
  const { response, text } = await request(url, body, "text/html", line);
  if (!response) return;
  if (outdated === known && (response.ok || !body)) outdated = null;
  const page = new DOMParser().parseFromString(text, "text/html");
  const address = page.getElementById("game")?.dataset.url;
  if (!address && !response.ok) return showError(page.querySelector("[role=alert]")?.textContent);
  if (address === game.dataset.url) return applyPage(page);
  dropWaiting(() => true);
  if (!kindOf(page) || kindOf(page) !== kindOf(document)) return leaveFor(address ?? response.url);
  adopt(address);
  announce(byId("message"), page.getElementById("message").textContent);
  applyPage(page);
  tell("burrow:restarted");
}

function leaveFor(url) {
  alone = null;
  delete game.dataset.open;
  location.assign(url);
}

// Asks for the page as it is now. No move waits for that.
export function refresh(url) {
  outdated = { url };
  cancel(renewal ?? {});
  advance();
}

async function renew() {
  const [{ url }, error] = [outdated, isOpen() && byId("error").textContent];
  const line = (renewal = {});
  await loadPage(url, undefined, line).catch(crash);
  renewal = null;
  if (!line.cancelled && error && isOpen()) showError(error);
  advance();
}

function dropWaiting(which) {
  for (const task of waiting.filter(which)) task.done(false);
  waiting = waiting.filter((task) => !which(task));
}

// Moves that are not yet made were aimed at a board that turned out to be different.
function dropMoves() {
  const any = inFlight.length > 0 || waiting.some((task) => task.isMove);
  for (const post of inFlight.splice(0)) {
    cancel(post);
    post.done(false);
  }
  dropWaiting((task) => task.isMove);
  return any;
}

function showDropped(cause, anyDropped) {
  const note = anyDropped && isOpen() && byId("move-error").dataset.textDropped;
  showError([cause, note].filter(Boolean).join(" "), note ? READING_MS : 0);
}

function crash(error) {
  console.error(error);
  dropMoves();
  showError(byId("error").dataset.textCrashed);
  return false;
}

async function send({ route, fields }, order, line) {
  const form = byId("typed");
  const body = new URLSearchParams(new FormData(form));
  for (const [name, value] of Object.entries({ ...fields, ...order, patch: 1 })) body.set(name, value);
  const url = route || gameId() ? `${game.dataset.url}/${route ?? "moves"}` : form.action;
  const { response, text } = await request(url, body, "application/json", line);
  return response && { ...JSON.parse(text), httpStatus: response.status };
}

// Gives the answer if the server accepted the request, or else false.
function receive(answer, { fields, show }) {
  if (answer.error) return refuse(answer, fields);
  const adopted = answer.url && answer.url !== game.dataset.url;
  if (adopted) adopt(answer.url);
  if (adopted || answer.refresh) outdated = {};
  if (show) {
    show(answer);
  } else if (answer.turn > game.dataset.turn) {
    // A repeated post is answered with the whole board, so those after it may bring old news.
    applyPatch(answer);
    tell("burrow:moved", answer);
  }
  if (answer.stops || !isOpen()) showDropped("", dropMoves());
  return answer;
}

function refuse({ error, httpStatus, offer_classic }, fields) {
  if (offer_classic) {
    byId("classic").hidden = false;
    Object.assign(byId("classic").querySelector("button"), { name: "move", value: fields.move });
  }
  const anyDropped = dropMoves();
  if (httpStatus === 409) catchUp(error);
  else showDropped(error, anyDropped);
  return false;
}

function catchUp(error) {
  async function run() {
    await loadPage();
    dropMoves();
    showError(error);
  }
  waiting.unshift({ run, done() {} });
}

async function deliver(move, order, post) {
  while (!post.cancelled) {
    const wasFirst = inFlight[0] === post;
    const answer = await send(move, order, post);
    if (!answer?.early) return answer;
    // All before it were answered, so the server has lost track of this chain.
    if (wasFirst) return { error: byId("move-error").dataset.textDropped, httpStatus: 409 };
    const [first] = inFlight;
    if (first !== post && performance.now() - first?.sentAt > OVERDUE_MS) first.abort();
    await pause(50);
  }
}

function overlap({ choose, done }) {
  const earlier = inFlight[inFlight.length - 1];
  const fields = isOpen() && choose(Boolean(earlier));
  if (!fields) return done(false);
  chain = earlier ? { ...chain, place: chain.place + 1 } : { chain: newKey(), place: 0, turn: game.dataset.turn };
  const post = { done };
  inFlight.push(post);
  post.shown = Promise.all([deliver({ fields }, chain, post), earlier?.shown])
    .then(([answer]) => {
      if (post.cancelled) return;
      inFlight.shift();
      done(receive(answer, { fields }));
    })
    .catch((error) => done(crash(error)))
    .then(advance);
}

async function runAlone(task) {
  alone = task;
  task.done(await task.run().catch(crash));
  alone = null;
  advance();
}

function advance() {
  while (waiting.length && !alone) {
    // A shared board has no game until its first move is answered.
    const overlaps = waiting[0].choose && gameId();
    if (inFlight.length >= (overlaps ? MOST_IN_FLIGHT : 1)) return;
    cancel(renewal ?? {});
    (overlaps ? overlap : runAlone)(waiting.shift());
  }
  if (outdated && !(alone || renewal || inFlight.length)) renew();
}

export function enqueue(task) {
  return new Promise((done) => {
    waiting.push({ ...task, done });
    advance();
  });
}

async function sendAlone(choose) {
  const chosen = isOpen() && choose();
  if (!chosen) return false;
  const move = typeof chosen === "string" ? { fields: { move: chosen } } : chosen;
  return receive(await send(move, { turn: game.dataset.turn, key: newKey() }), move);
}

// `choose` names the move once all before it are answered, or nothing if it has lost its point.
// It may instead give one of the game's `route`s and its `fields`, and a way to `show` an answer
// that is no move. The promise gives the answer, or false if the server did not accept it.
export const play = (choose) => enqueue({ isMove: true, run: () => sendAlone(choose) });

// The same for a move that waits for no answer. `choose` gives its fields, and is told whether
// the board on the page is behind.
export function playAhead(choose) {
  const run = () => sendAlone(() => choose(false)?.move);
  return enqueue({ isMove: true, choose, run });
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

document.addEventListener("burrow:refresh", ({ detail }) => refresh(detail?.url ?? undefined));
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
addEventListener("beforeunload", (event) => {
  const unsent = waiting.some((task) => task.isMove) || inFlight.length > 1;
  if (unsent || (isTroubled() && (inFlight.length || alone?.isMove))) event.preventDefault();
});
