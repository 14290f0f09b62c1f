// Renews a page's live region in place, so that focus, scrolling and a click under way survive.

import { changeUnderPointer } from "../double_click.js";
import { Idiomorph } from "../vendor/idiomorph.js";

function needsChange(shown, fresh) {
  // A fold that its reader opened stays open.
  if (shown.open === true) fresh.open = true;
  return !shown.hasAttribute?.("data-keep") && !shown.isEqualNode(fresh);
}

export async function renewLiveRegion(response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // The host may change the language of a projector that is already showing.
  document.documentElement.lang = page.documentElement.lang || document.documentElement.lang;
  const options = { callbacks: { beforeNodeMorphed: needsChange } };
  changeUnderPointer(() => Idiomorph.morph(document.getElementById("live"), page.getElementById("live"), options));
  document.dispatchEvent(new CustomEvent("burrow:refreshed"));
}
