// Changes `old` to match `fresh` in place, so that focus, scrolling and a click under way survive.
export function morph(old, fresh) {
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
