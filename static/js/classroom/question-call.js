// Takes a waiting student to a new question. One that was up when the page loaded waits for a click.

const call = () => document.querySelector("a[data-question]");
let offered = call()?.dataset.question;

document.addEventListener("burrow:refreshed", () => {
  const link = call();
  if (link && link.dataset.question !== offered) location.assign(link.href);
  offered = link?.dataset.question;
});

// Whatever took the last question's place is new to this student, so it needs no click either.
if (location.hash === "#after-question") {
  history.replaceState(null, "", location.pathname);
  if (call()) location.assign(call().href);
  else document.querySelector("form[data-starts]")?.submit();
}
