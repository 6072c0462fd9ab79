// Makes an element hold new HTML by changing only what differs, so that focus, scrolling, open
// <details> and half-typed text all outlast a redraw. `data-key` ties a child to its new self.
const OURS = new Set(["open", "viewBox"]);
const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  children(element, template.content);
}

function children(old, next) {
  let at = old.firstChild;
  for (const wanted of [...next.childNodes]) {
    const key = keyOf(wanted);
    let match = at;
    while (match && keyOf(match) !== key) match = wanted.dataset?.key ? match.nextSibling : null;
    if (!match) {
      old.insertBefore(wanted, at);
      continue;
    }
    while (at !== match) [at] = [at.nextSibling, at.remove()];
    at = match.nextSibling;
    if (!match.isEqualNode(wanted)) update(match, wanted);
  }
  while (at) [at] = [at.nextSibling, at.remove()];
}

function update(old, next) {
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = next.nodeValue);
  if ("keep" in old.dataset) return;
  for (const name of new Set([...old.getAttributeNames(), ...next.getAttributeNames()])) {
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
