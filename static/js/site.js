// For every page: local times, the time zone, and copy buttons.

function showLocalTimes() {
  for (const time of document.querySelectorAll("time[datetime*=T]")) {
    const style = { dateStyle: "medium", timeStyle: "short" };
    time.textContent = new Date(time.dateTime).toLocaleString([], style);
  }
}

function fillInZone() {
  const east = -new Date().getTimezoneOffset();
  const minutes = String(Math.abs(east) % 60).padStart(2, "0");
  for (const field of document.querySelectorAll("[data-own-zone]")) {
    field.value = `${east < 0 ? "-" : "+"}${Math.floor(Math.abs(east) / 60)}:${minutes}`;
  }
}

async function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  let copied = true;
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Plain http has no clipboard API.
    copied = document.execCommand("copy");
  }
  button.dataset.textAtRest ??= button.textContent;
  button.textContent = copied ? button.dataset.textCopied : button.dataset.textSelected;
  setTimeout(() => (button.textContent = button.dataset.textAtRest), 2000);
}

document.documentElement.classList.add("scripted");
showLocalTimes();
fillInZone();
document.addEventListener("burrow:refreshed", showLocalTimes);
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (button) copy(button);
  else if (target.matches("input[readonly]")) target.select();
});
