// A pass's QR link has the code in its fragment. This moves it to the form, and sends nothing.

function takeCodeFromLink() {
  const field = document.getElementById("pass_code");
  if (!field || !/^#[\w-]{20,}$/.test(location.hash)) return;
  field.value = location.hash.slice(1);
  // So that Back does not show it to the next person.
  history.replaceState(null, "", location.pathname);
}

takeCodeFromLink();
addEventListener("hashchange", takeCodeFromLink);
document.querySelector("[data-print]")?.addEventListener("click", () => print());
// A browser may keep a page that was left, to show it again at Back.
addEventListener("pagehide", () => {
  for (const field of document.querySelectorAll("#pass_code")) field.value = "";
  if (document.getElementById("pass-code")) document.querySelector("main").replaceChildren();
});
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && !document.querySelector("main > *")) location.replace(location.href);
});
