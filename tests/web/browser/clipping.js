// For test_clipping.py: lays pages out in this tab, and finds the words that cannot be read whole.
() => {
  // Boards and code keep their shape, and so does a teacher's grid of students and their work.
  const MAY_SCROLL = ".board-frame, #easel, pre, textarea, .table-scroll:has(.ink-board, .markbook, #skills, #by-idea, #by-student)";
  const sheets = new Map();

  async function sheetAt(url) {
    if (!sheets.has(url)) {
      const css = await (await fetch(url)).text();
      sheets.set(url, await new CSSStyleSheet().replace(css.replace(/url\(.*?\)/g, "none")));
    }
    return sheets.get(url);
  }

  function* textsIn(body) {
    const walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT, (text) =>
      text.data.trim() && !text.parentNode.closest(".board") ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP);
    while (walker.nextNode()) yield walker.currentNode;
  }

  function linesOf(text, start, end) {
    const range = new Range();
    range.setStart(text, start);
    range.setEnd(text, end);
    return [...range.getClientRects()].filter((line) => line.width > 1);
  }

  const nameOf = (part) => [part.localName, part.id && `#${part.id}`, ...[...part.classList].map((name) => `.${name}`)].join("");

  function faultOf(text) {
    const lines = linesOf(text, text.data.search(/\S/), text.data.trimEnd().length);
    if (!lines.length || !text.parentNode.checkVisibility({ visibilityProperty: true })) return null;
    const typed = text.parentNode.closest("[translate=no], code");
    let [fault, floats] = [null, false];
    for (let part = text.parentNode; part !== document.documentElement; part = part.parentNode) {
      const [style, box] = [getComputedStyle(part), part.getBoundingClientRect()];
      if (style.clipPath === "inset(50%)") return null;
      // A typed name can be of any length.
      if (style.textOverflow === "ellipsis" && (typed || part.querySelector("bdi"))) return fault;
      if (part.matches(MAY_SCROLL)) break;
      if (["inline", "contents"].includes(style.display) || (floats && style.overflowX === "visible")) continue;
      const beside = lines.some((line) => line.left < box.left - 1 || line.right > box.right + 1);
      const below = style.overflowY === "hidden" && lines.some((line) => line.bottom - line.height / 4 > box.bottom);
      if (beside || below) fault ??= `does not fit ${nameOf(part)}`;
      floats ||= ["absolute", "fixed"].includes(style.position);
    }
    if (fault || typed || lines.length === 1) return fault;
    const isSplit = ({ 0: word, index }) => linesOf(text, index, index + word.length).length > 1;
    return [...text.data.matchAll(/(?<!\S)\p{L}{2,20}(?![\p{L}\d])/gu)].some(isSplit) ? "is split inside a word" : null;
  }

  const pages = [];
  return {
    async add(html, asked) {
      const page = new DOMParser().parseFromString(html, "text/html");
      const links = page.querySelectorAll("link[rel=stylesheet]");
      const styles = [];
      for (const link of links) styles.push(await sheetAt(link.getAttribute("href")));
      for (const part of page.querySelectorAll("link, script")) part.remove();
      for (const fold of page.querySelectorAll("details")) fold.open = true;
      pages.push({ body: page.body, styles, asked });
    },

    faults([width, scripted]) {
      const found = {};
      document.documentElement.className = scripted ? "scripted can-send" : "";
      for (const { body, styles, asked } of pages) {
        document.adoptedStyleSheets = styles;
        document.body = body;
        // The widest of the common fonts.
        body.style.fontFamily = "DejaVu Sans";
        for (const text of textsIn(body)) {
          const fault = faultOf(text);
          if (fault) found[`“${text.data.trim().slice(0, 40)}” ${fault}`] ??= asked;
        }
        if (document.documentElement.scrollWidth > width) found[`${asked} scrolls sideways`] = asked;
      }
      return found;
    },
  };
}
