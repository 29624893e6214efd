// Line numbers and marked mistakes for the scenario's textarea. A textarea can show neither, so
// they are drawn on a copy of its text that lies behind it and wraps in the same places.

import "./completion.js";

const PAUSE_MS = 500;
const UNDERLINE_PX = 3;

const editor = document.querySelector(".text-editor");
const field = editor.querySelector("textarea");
const list = editor.querySelector(".text-mistakes");
const copy = element("div", "text-copy");
const note = element("div", "text-note");

let text = null; // what the copy shows
let drawn = []; // a key for each of its rows
let mistakes = [];
let timer, request;

function element(name, className, ...children) {
  const made = Object.assign(document.createElement(name), { className });
  made.append(...children);
  return made;
}

// Only the rows that differ are made again, so a long text stays quick to type in.
function draw() {
  let start = 0;
  const rows = text.split("\n").map((line) => {
    const mistake = mistakes.find((m) => m.start >= start && m.start <= start + line.length);
    const span = mistake ? [mistake.start - start, mistake.end - start] : [];
    start += line.length + 1;
    return { line, span, key: `${span}:${line}` };
  });
  const shared = Math.min(rows.length, drawn.length);
  let [head, tail] = [0, 0];
  while (head < shared && rows[head].key === drawn[head]) head++;
  while (head + tail < shared && rows[rows.length - 1 - tail].key === drawn[drawn.length - 1 - tail]) tail++;
  for (const old of [...copy.children].slice(head, drawn.length - tail)) old.remove();
  const fresh = new DocumentFragment();
  for (const each of rows.slice(head, rows.length - tail)) fresh.append(row(each));
  copy.insertBefore(fresh, copy.children[head] ?? null);
  drawn = rows.map(({ key }) => key);
  editor.style.setProperty("--digits", Math.max(2, String(rows.length).length));
  field.scrollTop = 0; // It may have scrolled in the moment before the copy made room.
}

function row({ line, span: [start, end] }) {
  if (start === undefined) return element("div", "", line);
  const mark = element("mark", "", line.slice(start, end));
  return element("div", "mistaken", line.slice(0, start), mark, line.slice(end));
}

function show(found) {
  mistakes = found;
  draw();
  placeNote();
  field.setAttribute("aria-invalid", found.length > 0);
  const items = found.map(listed);
  if (!found.length && list.hasChildNodes()) {
    items.push(element("p", "visually-hidden", "No mistakes found."));
  }
  // A screen reader says whatever is put here, so the same words are not put here twice.
  if (items.map((item) => item.textContent).join("") !== list.textContent) {
    list.replaceChildren(...items);
  }
}

function wording({ message, suggestion }) {
  return [`${message} `, element("strong", "", suggestion)];
}

function listed(mistake, index) {
  const place = element("b", "", `Line ${mistake.line}, column ${mistake.column}: `);
  const button = element("button", "", place, ...wording(mistake));
  button.type = "button";
  button.addEventListener("click", () => {
    const { start, end } = mistakes[index] ?? mistake;
    field.focus({ preventScroll: true });
    field.setSelectionRange(start, end);
    copy.children[rowAt(start)].scrollIntoView({ block: "center" });
  });
  return button;
}

function rowAt(offset) {
  return text.slice(0, offset).split("\n").length - 1;
}

// The mistake nearest the caret has its words beside it, on the side away from the caret.
function placeNote() {
  note.hidden = !mistakes.length;
  if (note.hidden) return;
  const caret = document.activeElement === field ? field.selectionEnd : 0;
  const away = ({ start }) => Math.abs(start - caret);
  const mistake = mistakes.reduce((a, b) => (away(b) < away(a) ? b : a));
  const [marked, current] = [mistake.start, caret].map((at) => copy.children[rowAt(at)]);
  note.replaceChildren(...wording(mistake));
  const [below, height] = [marked.offsetTop + marked.offsetHeight + UNDERLINE_PX, note.offsetHeight];
  const covers = current.offsetTop > marked.offsetTop && current.offsetTop < below + height;
  const top = covers || below + height > field.offsetHeight ? marked.offsetTop - height : below;
  note.style.top = `${top}px`;
  note.hidden = top < 0;
}

// Until the next check, marks move with their words, and one that is typed in goes.
function carried(before, after) {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const shift = after.length - before.length;
  return mistakes.flatMap((m) => {
    if (m.end < same) return [m];
    const moved = m.start > same && after.endsWith(before.slice(m.start));
    return moved ? [{ ...m, start: m.start + shift, end: m.end + shift }] : [];
  });
}

function follow() {
  if (field.value === text) return;
  mistakes = carried(text ?? "", field.value);
  text = field.value;
  draw();
  placeNote();
  cancelCheck();
  timer = setTimeout(check, PAUSE_MS);
}

function cancelCheck() {
  clearTimeout(timer);
  request?.abort();
}

async function check() {
  const { signal } = (request = new AbortController());
  const body = new URLSearchParams({ scenario: text });
  try {
    const response = await fetch(editor.dataset.mistakesAt, { method: "POST", body, signal });
    show((await response.json()).mistakes);
  } catch {
    if (!signal.aborted) show([]); // Out of reach: no marks are better than stale ones.
  }
}

function followPage() {
  follow();
  const ran = JSON.parse(document.getElementById("scenario-run").dataset.ran || "{}");
  if (ran.text !== text) return;
  cancelCheck();
  show(ran.mistakes);
}

for (const drawing of [copy, note]) drawing.setAttribute("aria-hidden", "true");
field.before(copy);
field.after(note);
editor.classList.add("drawn");
followPage();

field.addEventListener("input", follow);
field.addEventListener("focus", follow);
document.addEventListener("table:updated", followPage);
addEventListener("pageshow", follow);
document.addEventListener("selectionchange", () => field.value === text && placeNote());
new ResizeObserver(placeNote).observe(copy);
