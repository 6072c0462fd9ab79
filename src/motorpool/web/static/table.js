// A screen of the table. The server sends the parts that changed; taps go back with the number
// of the drawing that they were made on. Nothing is queued, so a phone that slept repeats nothing.
import { morph } from "./morph.js";

const REVOKED = 4403;
const { body } = document;
const board = document.getElementById("board");
const dialog = document.getElementById("dialog");
let socket, drawing, retry, silence, submitted, pressed;
let sent = 0;
// The server knows this page by a name that outlasts a reload, and keeps its half-chosen action.
if (!history.state?.page) history.replaceState({ page: Math.random().toString(36).slice(2) }, "");
const pageName = history.state.page;

function connect() {
  clearTimeout(retry);
  clearTimeout(silence);
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  sent = 0;
  socket = new WebSocket(`ws://${location.host}${body.dataset.home}/live?page=${pageName}`);
  socket.onmessage = ({ data }) => draw(JSON.parse(data));
  socket.onclose = async ({ code }) => {
    body.dataset.link = "lost";
    retry = setTimeout(connect, 1000);
    const page = await fetch(`${body.dataset.home}/alive`).catch(() => null);
    if (code === REVOKED || page?.status === 403) location.reload();
  };
}

function draw(message) {
  clearTimeout(silence);
  const hadFocus = document.activeElement.closest("#act");
  drawing = message.drawing;
  for (const [id, pieces] of Object.entries(message.parts)) morph(document.getElementById(id), pieces);
  if ("board" in message.parts) board.refresh?.();
  if ("order" in message.parts) requestAnimationFrame(showWhoActs);
  if (dialog.firstElementChild && !dialog.open) dialog.showModal();
  else if (!dialog.firstElementChild && dialog.open) dialog.close();
  if (message.heard === sent && submitted) {
    if (!message.failed && submitted.isConnected) submitted.reset();
    submitted = null;
  }
  const mode = document.querySelector("#act [data-mode]")?.dataset.mode ?? "";
  if (mode !== body.dataset.mode) {
    if (/^(draft|question|mine|ending)/.test(mode)) showTab("act");
    requestAnimationFrame(() => (document.getElementById("act").scrollTop = 0));
  }
  const adrift = document.activeElement === body;
  if (adrift && dialog.open) dialog.querySelector("[autofocus], button")?.focus();
  else if (adrift && hadFocus) document.querySelector("#act [data-first]")?.focus({ preventScroll: true });
  board.classList.toggle("aiming", mode.startsWith("draft"));
  Object.assign(body.dataset, { mode, link: "live", drawing });
  body.ariaBusy = message.heard < sent;
}

function showWhoActs() {
  document.querySelector("#cards:not(:hover) .acting")?.closest(".card").scrollIntoView({ block: "nearest" });
  document.querySelector("#order ol")?.scrollTo(0, 0);
}

function send(message, patience = 15000) {
  if (socket.readyState !== WebSocket.OPEN || body.dataset.link !== "live") return;
  sent += 1;
  body.ariaBusy = true;
  socket.send(JSON.stringify({ ...message, drawing }));
  // A socket can die without a word, as when a phone sleeps.
  clearTimeout(silence);
  silence = setTimeout(() => {
    body.dataset.link = "lost";
    connect();
  }, patience);
}

function valuesOf(form, submitter) {
  const data = new FormData(form, submitter);
  return Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name)]));
}

function showTab(name) {
  body.dataset.tab = name;
  for (const tab of document.querySelectorAll("button[data-tab]")) tab.ariaPressed = tab.dataset.tab === name;
}

async function upload(input) {
  const [file] = input.files;
  const note = input.closest("form").querySelector("[data-keep]");
  if (!file) return;
  note.textContent = file.size > input.dataset.limit ? input.dataset.tooLarge : "";
  if (note.textContent) return;
  const reply = await fetch(input.dataset.upload, { method: "POST", body: file }).catch(() => null);
  if (!reply?.ok) note.textContent = reply ? await reply.text() : "The table did not answer.";
}

document.addEventListener("pointerdown", ({ target }) => (pressed = target));
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.target === dialog && pressed === dialog) send({ do: "close" });
  // The second half of a double tap would land on whatever has taken the button's place.
  else if (button?.closest("#act") && event.detail === 2) event.preventDefault();
  else if (button?.dataset.tab) showTab(button.dataset.tab);
  else if (button?.dataset.do) send({ do: button.dataset.do, text: button.dataset.text ?? "" });
});
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.do) return;
  event.preventDefault();
  submitted = form.dataset.do === "form" ? form : null;
  const { do: verb, text = "", key = "" } = form.dataset;
  send({ do: verb, text, near: key, values: valuesOf(form, event.submitter) });
});
document.addEventListener("change", ({ target }) => {
  if (target.dataset.upload) upload(target);
  else if (target.dataset.do) send({ do: target.dataset.do, text: target.value });
  else if (target.form?.dataset.do === "confirm") send({ do: "adjust", text: target.name, values: valuesOf(target.form) });
  else if ("submits" in target.dataset) target.form.requestSubmit();
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !dialog.open && body.dataset.mode?.startsWith("draft")) send({ do: "back" });
  const typing = event.target.closest("input, textarea, select");
  if (!typing && (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z")
    document.getElementById(event.shiftKey ? "redo" : "undo")?.click();
});
dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  send({ do: "close" });
});
dialog.addEventListener("close", () => !dialog.open && dialog.firstElementChild && send({ do: "close" }));
for (const [type, verb] of [["boardtap", "tap"], ["boarddrag", "drag"]])
  board.addEventListener(type, ({ detail }) => send({ do: verb, text: detail.name, place: [detail.x, detail.y] }));

function wake(patience) {
  if (document.hidden) return;
  if (socket.readyState > WebSocket.OPEN) connect();
  else send({ do: "ping" }, patience);
}
document.addEventListener("visibilitychange", () => wake(4000));
addEventListener("online", () => wake(4000));
setInterval(() => body.ariaBusy !== "true" && wake(15000), 20000);
connect();
