// <mp-board> holds the SVG that the server draws. It pans and zooms, and reports `boardtap` and
// `boarddrag` in the board's coordinates. Its `data-drags` says what a drag moves.
const numbers = (text) => text.split(" ").map(Number);
const SLOP = 6;
const LEAST_LEGIBLE = 1.6;

class Board extends HTMLElement {
  view = null; // The middle of the view, and the board's units to one pixel.
  steered = false; // Until someone pans or zooms, the view follows the pieces.
  pointers = new Map();

  constructor() {
    super();
    new MutationObserver(() => this.refresh()).observe(this, { childList: true });
    new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      if (!this.steered) this.view = null;
      this.refresh();
    }).observe(this);
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel", "click", "keydown"])
      this.addEventListener(type, (event) => this.view && this[type](event));
    this.addEventListener("wheel", (event) => this.view && this.wheel(event), { passive: false });
  }

  get svg() {
    return this.querySelector("svg.board");
  }

  get isTrack() {
    return this.svg.dataset.kind === "track";
  }

  // Call after changing what it holds.
  refresh() {
    if (!this.svg || !this.size?.width || !this.size.height) return;
    const { kind, fit, whole } = this.svg.dataset;
    if (kind !== this.kind) [this.kind, this.view, this.steered] = [kind, null, false];
    if (!this.view || !this.steered) {
      const [all, pieces] = [this.framing(numbers(whole), this.rim), this.framing(numbers(fit), 56)];
      const readable = all.k <= Math.max(pieces.k * 1.25, this.closest * (this.isTrack ? 1.7 : 2.6));
      const best = readable ? all : pieces;
      // A map holds still while it can, and never closes in under someone who is aiming.
      const tooFar = this.view?.k > best.k * 1.6 && !this.querySelector(".trace");
      if (!this.view || this.isTrack || tooFar || !this.shows(numbers(fit))) this.view = best;
      if (this.isTrack) this.keepLegible(numbers(fit));
    }
    this.show();
  }

  // A track's words shrink with it, so a long one shows only the part around whoever acts.
  keepLegible([left, top, width, height]) {
    if (this.view.k <= LEAST_LEGIBLE) return;
    this.view.k = LEAST_LEGIBLE;
    const token = (this.querySelector(".ring.acting") ?? this.querySelector(".ring"))?.closest(".token");
    if (!token) return;
    const [, , x, y] = numbers(token.dataset.at);
    const near = (at, start, length, shown) =>
      shown > length + 40 ? start + length / 2 : Math.min(Math.max(at, start + shown / 2 - 20), start + length - shown / 2 + 20);
    const [, , across, down] = this.box;
    Object.assign(this.view, { x: near(x, left, width, across), y: near(y, top, height, down) });
  }

  // The margin around the whole board. One without edges ends at its outermost pieces.
  get rim() {
    return "edged" in this.svg.dataset ? 16 : 56;
  }

  get closest() {
    if (!this.isTrack) return this.svg.dataset.step / 36;
    return this.size.width < 500 ? 0.95 : 0.68;
  }

  framing([x, y, width, height], margin) {
    const room = (length) => length - 2 * Math.min(this.isTrack ? 20 : margin, length / 7);
    const buttons = this.size.width < 500 ? 36 : 0; // On a phone they stand down the right edge.
    const k = Math.max(width / room(this.size.width - buttons), height / room(this.size.height), this.closest);
    return { x: x + (width + buttons * k) / 2, y: y + height / 2, k };
  }

  get box() {
    const { x, y, k } = this.view;
    const { width, height } = this.size;
    return [x - (width * k) / 2, y - (height * k) / 2, width * k, height * k];
  }

  shows([x, y, width, height]) {
    const [left, top, across, down] = this.box;
    return x >= left && y >= top && x + width <= left + across && y + height <= top + down;
  }

  show() {
    const { k } = this.view;
    const box = this.box.join(" ");
    if (this.svg.getAttribute("viewBox") !== box) this.svg.setAttribute("viewBox", box);
    this.style.setProperty("--k", k);
    this.toggleAttribute("data-cramped", !this.isTrack && this.size.width < 500 && this.svg.dataset.step / k < 9);
    this.placeTags();
    const bar = this.querySelector(".board-scale");
    if (!bar) return;
    const { scale, unit } = this.svg.dataset;
    const power = 10 ** Math.floor(Math.log10(110 * k * scale));
    const length = [5, 2, 1].map((n) => n * power).find((n) => n <= 110 * k * scale);
    this.style.setProperty("--bar-width", `${length / scale / k}px`);
    const words = `${+length.toPrecision(3)} ${unit}`;
    if (bar.textContent !== words) bar.textContent = words;
  }

  // Put each name on the side of its token where it covers least. In a crush, a name with no
  // room waits until the view is closer, unless its piece is acting or chosen.
  placeTags() {
    const k = this.isTrack ? 1 : this.view.k;
    const [drawn, tags] = [[...this.querySelectorAll(".token")], [...this.querySelectorAll(".tag > g")]];
    const needed = drawn.map((one) => Boolean(one.querySelector(".ring.acting, .ring.chosen")));
    const layout = [k, this.dataset.cramped, needed, drawn.map((one) => one.dataset.at), tags.map((one) => one.textContent)].join();
    if (layout === this.layout && tags.every((tag) => tag.hasAttribute("style"))) return;
    this.layout = layout;
    const tokens = drawn.map((token) => {
      const [, , x, y, size] = numbers(token.dataset.at);
      const least = token.classList.contains("person") ? 17 : 24;
      return { x: x / k, y: y / k, r: this.isTrack ? 22 : Math.max(size / k, least) / 2 + 1 };
    });
    const taken = tokens.map(({ x, y, r }) => [x - r, y - r, 2 * r, 2 * r]);
    const covered = tokens.length > 20 ? 0.08 : 0.5; // How much of a name may overlap others.
    const shared = (a, b, i) => Math.max(0, Math.min(a[i] + a[i + 2], b[i] + b[i + 2]) - Math.max(a[i], b[i]));
    for (const i of [...tags.keys()].sort((a, b) => needed[b] - needed[a])) {
      const [tag, { x, y, r }] = [tags[i], tokens[i]];
      const lines = [...tag.querySelectorAll("cramped" in this.dataset ? ".who" : "text")];
      const w = Math.max(36, ...lines.map((line, n) => line.textContent.length * (n ? 5.8 : 7.2)));
      const h = 7 + 13 * lines.length;
      const [right, above] = [r + w / 2 + 2, -r - h];
      const sides = [[0, r], [0, above], [right, -h / 2], [-right, -h / 2], [right, r], [-right, r], [right, above], [-right, above]];
      const boxOf = ([dx, dy]) => [x + dx - w / 2, y + dy, w, h];
      const cost = (side) => taken.reduce((sum, b) => sum + shared(boxOf(side), b, 0) * shared(boxOf(side), b, 1), 0);
      const costs = this.isTrack ? [0] : sides.slice(0, tokens.length > 80 ? 2 : 8).map(cost);
      const least = Math.min(...costs);
      const [best, shown] = [sides[costs.indexOf(least)], needed[i] || least < covered * w * h];
      if (shown) taken.push(boxOf(best));
      Object.assign(tag.style, { translate: `${best[0] * k}px ${best[1] * k}px`, visibility: shown ? "" : "hidden" });
    }
  }

  world({ clientX, clientY }) {
    const { left, top } = this.getBoundingClientRect();
    const [x, y] = this.box;
    return [x + (clientX - left) * this.view.k, y + (clientY - top) * this.view.k];
  }

  // The board's own coordinates under the pointer; none beside a track.
  place(event) {
    if (this.isTrack) {
      const cell = document.elementsFromPoint(event.clientX, event.clientY).find((one) => one.dataset.stop);
      return cell && [+cell.dataset.stop, +cell.dataset.lane];
    }
    return this.world(event).map(this.kind === "grid" ? Math.floor : (n) => this.rounded(n));
  }

  // Small tokens are drawn larger than life and overlap, so the nearest one is the one meant.
  tokenAt([x, y]) {
    const near = [...this.querySelectorAll(".token")].map((token) => {
      const [, , drawnX, drawnY, size] = numbers(token.dataset.at);
      const away = Math.hypot(x - drawnX, y - drawnY);
      return { token, away, within: away <= Math.max(size * 0.56, 13 * this.view.k) };
    });
    return near.filter((one) => one.within).sort((a, b) => a.away - b.away)[0]?.token;
  }

  rounded(n) {
    return this.kind === "grid" || this.view.k > 0.1 ? Math.round(n) : Math.round(n * 10) / 10;
  }

  report(type, to, name = "", from = to) {
    if (!to || !from) return;
    const detail = { x: to[0], y: to[1], name, from_x: from[0], from_y: from[1] };
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
  }

  pan(dx, dy) {
    this.view.x += dx * this.view.k;
    this.view.y += dy * this.view.k;
    this.steered = true;
    this.show();
  }

  zoom(factor, [x, y] = [this.view.x, this.view.y]) {
    const { view } = this;
    const k = Math.min(Math.max(view.k / factor, this.closest / 4), this.closest * 2000);
    this.view = { x: x + ((view.x - x) * k) / view.k, y: y + ((view.y - y) * k) / view.k, k };
    this.pan(0, 0);
  }

  fit() {
    const [pieces, whole] = [this.svg.dataset.fit, this.svg.dataset.whole].map(numbers);
    const close = this.framing(pieces, 56);
    this.view = JSON.stringify(close) === JSON.stringify(this.view) ? this.framing(whole, this.rim) : close;
    this.steered = this.view !== close;
    this.show();
  }

  wheel(event) {
    event.preventDefault();
    this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), this.world(event));
  }

  click({ target }) {
    const way = target.closest("[data-zoom]")?.dataset.zoom;
    if (way === "fit") this.fit();
    else if (way) this.zoom(way === "in" ? 1.4 : 1 / 1.4);
  }

  keydown(event) {
    const token = event.target.closest(".token");
    const tap = () => token && this.report("boardtap", numbers(token.dataset.at), token.dataset.name);
    const act = {
      ArrowLeft: () => this.pan(-60, 0), ArrowRight: () => this.pan(60, 0),
      ArrowUp: () => this.pan(0, -60), ArrowDown: () => this.pan(0, 60),
      "+": () => this.zoom(1.4), "=": () => this.zoom(1.4), "-": () => this.zoom(1 / 1.4),
      0: () => this.fit(), Enter: tap, " ": tap,
    }[event.key];
    if (!act || event.ctrlKey || event.metaKey || !event.target.closest("svg.board")) return;
    event.preventDefault();
    act();
  }

  pointerdown(event) {
    if (!event.target.closest("svg.board") || event.button > 1) return;
    this.svg.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, event);
    this.drop();
    const token = this.tokenAt(this.world(event));
    const { drags } = this.dataset;
    const alone = this.pointers.size === 1 && event.button === 0;
    const mode = !alone ? "pan" : token && drags === "tokens" ? "token" : drags === "ground" ? "ground" : "pan";
    this.drag = { mode, token, start: event, from: this.place(event), moved: !alone };
  }

  pointermove(event) {
    const [last, { drag }] = [this.pointers.get(event.pointerId), this];
    if (!last || !drag) return;
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (!(drag.moved ||= apart(event, drag.start) > SLOP)) return;
    this.pointers.set(event.pointerId, event);
    const other = [...this.pointers.values()].find((one) => one !== event);
    const [[x0, y0], [x1, y1]] = [this.world(drag.start), this.world(event)];
    if (other) {
      this.zoom(apart(event, other) / Math.max(1, apart(last, other)), this.world(other));
    } else if (drag.mode === "pan") {
      this.pan(last.clientX - event.clientX, last.clientY - event.clientY);
    } else if (drag.mode === "token") {
      drag.token.classList.add("held");
      drag.token.style.transform = `translate(${x1 - x0}px, ${y1 - y0}px)`;
    } else {
      drag.lasso ??= this.svg.appendChild(document.createElementNS(this.svg.namespaceURI, "path"));
      drag.lasso.setAttribute("class", "lasso");
      drag.lasso.setAttribute("d", `M${x0} ${y0}H${x1}V${y1}H${x0}z`);
    }
  }

  pointerup(event) {
    const { drag } = this;
    this.pointercancel(event);
    if (!drag) return;
    const name = drag.token?.dataset.name;
    if (!drag.moved) this.report("boardtap", this.place(event), name);
    else if (drag.mode === "ground") this.report("boarddrag", this.place(event), "", drag.from);
    else if (drag.mode === "token") {
      const [x, y] = numbers(drag.token.dataset.at);
      const [[x0, y0], [x1, y1]] = [this.world(drag.start), this.world(event)];
      // A piece that is off the map is drawn at the edge, so go by where it is drawn.
      const [, , drawnX, drawnY, size] = numbers(drag.token.dataset.at);
      const corner = this.kind === "grid" ? size / 2 : 0;
      const to = [drawnX + x1 - x0, drawnY + y1 - y0].map((n) => this.rounded(n - corner));
      this.report("boarddrag", this.isTrack ? this.place(event) : to, name, [x, y]);
    }
  }

  pointercancel(event) {
    this.pointers.delete(event.pointerId);
    this.drop();
  }

  drop() {
    this.drag?.lasso?.remove();
    this.drag?.token?.classList.remove("held");
    this.drag?.token?.style.removeProperty("transform");
    this.drag = null;
  }
}

customElements.define("mp-board", Board);
