// Makes an element hold new HTML by changing only what differs, so that focus, scrolling, open
// <details> and half-typed text all outlast a redraw. `data-key` ties a child to its new self.
const OURS = new Set(["open", "viewBox"]);
const keyOf = (node) => `${node.nodeName} ${node.getAttribute?.("data-key") ?? ""}`;

const template = document.createElement("template");
let before, unchanged;

// A number among the pieces stands for that one of the `data-kept` elements now shown.
export function morph(element, pieces) {
  before = element.querySelectorAll("[data-kept]");
  unchanged = new Set(pieces.filter(Number.isInteger).map((number) => before[number]));
  template.innerHTML = pieces.map((piece) => (Number.isInteger(piece) ? `<!--${piece}-->` : piece)).join("");
  children(element, template.content);
}

function children(old, next) {
  let at = old.firstChild;
  for (const wanted of [...next.childNodes]) {
    const same = wanted.nodeType === Node.COMMENT_NODE && before[wanted.data];
    const match = same ? same.parentNode === old && same : find(wanted, at);
    if (!match) {
      old.insertBefore(same || filled(wanted), at);
      continue;
    }
    while (at !== match) [at] = [at.nextSibling, at.remove()];
    at = match.nextSibling;
    if (!same && !match.isEqualNode(wanted)) update(match, wanted);
  }
  while (at) [at] = [at.nextSibling, at.remove()];
}

function find(wanted, from) {
  const key = keyOf(wanted);
  while (from && (unchanged.has(from) || keyOf(from) !== key)) from = wanted.hasAttribute?.("data-key") ? from.nextSibling : null;
  return from;
}

function filled(node) {
  const comments = document.createNodeIterator(node, NodeFilter.SHOW_COMMENT);
  for (let one; (one = comments.nextNode()); ) one.replaceWith(before[one.data]);
  return node;
}

function update(old, next) {
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = next.nodeValue);
  if (old.hasAttribute("data-keep")) return;
  for (const name of new Set(old.getAttributeNames().concat(next.getAttributeNames()))) {
    const value = next.getAttribute(name);
    if (OURS.has(name) || old.getAttribute(name) === value) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
    // What the user typed or chose gives way only when the server's value changes.
    if (name === "value" && old.nodeName === "INPUT") old.value = value ?? "";
    if (name === "checked" || name === "selected") old[name] = value !== null;
  }
  children(old, next);
}
