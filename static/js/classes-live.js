// Keeps class pages up to date by polling with ETags, and runs their countdowns.

const POLL_MS = 1000;
// Students' pages are many, so they ask less often.
const STUDENT_POLL_MS = 1500;

// Changes `old` to match `fresh` in place, so that focus, scrolling and a click under way survive.
function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (old.hasAttribute("data-keep") || old.isEqualNode(fresh)) return;
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const idOf = (node) => node.getAttribute?.("id");
  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    const twin = idOf(child) ? [...old.children].find((other) => idOf(other) === idOf(child)) : next;
    if (twin?.nodeName !== child.nodeName || idOf(twin) !== idOf(child)) {
      old.insertBefore(child, next);
      continue;
    }
    while (next && next !== twin) next = drop(next);
    morph(twin, child);
    next = twin.nextSibling;
  }
  while (next) next = drop(next);
}

function drop(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

// Calls `changed` with each answer that differs from what the element with this id shows.
function poll(id, accept, pause, changed) {
  let timer;
  const later = () => {
    clearTimeout(timer);
    timer = setTimeout(ask, pause);
  };
  async function ask() {
    if (document.hidden) return later();
    const { url, etag, gone } = document.getElementById(id).dataset;
    let reached = true;
    try {
      const headers = { Accept: accept, "If-None-Match": etag };
      const response = await fetch(url, { headers, cache: "no-store", signal: AbortSignal.timeout?.(10_000) });
      if (response.status === 404 || response.redirected) return location.assign(gone ?? url);
      if (response.status === 200) await changed(response);
      else reached = response.status === 304;
    } catch {
      reached = false;
    }
    document.getElementById("offline")?.toggleAttribute("hidden", reached);
    later();
  }
  later();
  return later;
}

async function showPage(response) {
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  morph(document.getElementById("live"), fresh.getElementById("live"));
  document.dispatchEvent(new CustomEvent("burrow:refreshed"));
}

// A round that was already open when the page loaded waits for a click.
const wayIn = () => document.querySelector("form[data-starts]");
let offered = wayIn()?.dataset.starts;

function startTogether() {
  const form = wayIn();
  if (form && form.dataset.starts !== offered) form.submit();
  offered = form?.dataset.starts;
}

const deadlines = new WeakMap();

function countDown() {
  for (const timer of document.querySelectorAll("[data-left]")) {
    const { left } = timer.dataset;
    if (deadlines.get(timer)?.left !== left) deadlines.set(timer, { left, at: Date.now() + Number(left) });
    const seconds = Math.max(0, Math.ceil((deadlines.get(timer).at - Date.now()) / 1000));
    const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
    const text = parts.slice(parts[0] ? 0 : 1).map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
    if (timer.textContent !== text) timer.textContent = text;
  }
}

// The offset on the deadline's own date, which summer time may make different from today's.
function sendTimeZone({ target: { elements } }) {
  if (!elements.deadline?.value) return;
  const east = -new Date(elements.deadline.value).getTimezoneOffset();
  const minutes = String(Math.abs(east) % 60).padStart(2, "0");
  elements.utc_offset.value = `${east < 0 ? "-" : "+"}${Math.floor(Math.abs(east) / 60)}:${minutes}`;
}

if (document.getElementById("live")) {
  poll("live", "text/html", document.querySelector(".lobby") ? STUDENT_POLL_MS : POLL_MS, showPage);
}
if (document.getElementById("round-bar")) {
  const refresh = () => document.dispatchEvent(new CustomEvent("burrow:refresh"));
  // An accepted move proves that the round is still open, so it puts the next poll off.
  document.addEventListener("burrow:moved", poll("round-bar", "application/json", STUDENT_POLL_MS, refresh));
}
countDown();
setInterval(countDown, 250);
document.addEventListener("burrow:refreshed", countDown);
document.addEventListener("burrow:refreshed", startTogether);
document.addEventListener("submit", sendTimeZone);
document.querySelector("[data-print]")?.addEventListener("click", () => print());
