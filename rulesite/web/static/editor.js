// Line numbers and marked mistakes for the scenario's textarea. A textarea can show neither, so
// they are drawn on a copy of its text that lies behind it and wraps in the same places.

import "./completion.js";
import { findAll, Latest, make, need } from "./dom.js";

/**
 * @typedef {object} Mistake
 * @property {number} line
 * @property {number} column
 * @property {number} start An offset into the whole text, as is `end`.
 * @property {number} end
 * @property {string} message
 * @property {string} suggestion
 */

const PAUSE_MS = 500;
const UNDERLINE_PX = 3;

const editor = need(document, ".text-editor");
const field = need(editor, "textarea", HTMLTextAreaElement);
const list = need(editor, ".text-mistakes");
const copy = make("div", { className: "text-copy" });
const note = make("div", { className: "text-note" });
const checking = new Latest();

let text = ""; // what the copy shows
/** @type {string[]} */
let drawn = []; // a key for each of its rows
/** @type {Mistake[]} */
let mistakes = [];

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
  while (
    head + tail < shared &&
    rows[rows.length - 1 - tail].key === drawn[drawn.length - 1 - tail]
  )
    tail++;
  for (const old of [...copy.children].slice(head, drawn.length - tail)) old.remove();
  const fresh = new DocumentFragment();
  for (const each of rows.slice(head, rows.length - tail)) fresh.append(row(each));
  copy.insertBefore(fresh, copy.children[head] ?? null);
  drawn = rows.map(({ key }) => key);
  editor.style.setProperty("--digits", String(Math.max(2, String(rows.length).length)));
  field.scrollTop = 0; // It may have scrolled in the moment before the copy made room.
}

/** @param {{ line: string, span: number[] }} row */
function row({ line, span: [start, end] }) {
  if (start === undefined) return make("div", {}, line);
  const mark = make("mark", {}, line.slice(start, end));
  return make("div", { className: "mistaken" }, line.slice(0, start), mark, line.slice(end));
}

/** @param {Mistake[]} found */
function show(found) {
  mistakes = found;
  draw();
  placeNote();
  field.setAttribute("aria-invalid", String(found.length > 0));
  /** @type {HTMLElement[]} */
  const items = found.map(listed);
  if (!found.length && list.hasChildNodes()) {
    items.push(make("p", { className: "visually-hidden" }, "No mistakes found."));
  }
  // A screen reader says whatever is put here, so the same words are not put here twice.
  if (items.map((item) => item.textContent).join("") !== list.textContent) {
    list.replaceChildren(...items);
  }
}

/** @param {Mistake} mistake */
function wording({ message, suggestion }) {
  return [`${message} `, make("strong", {}, suggestion)];
}

/**
 * @param {Mistake} mistake
 * @param {number} index
 */
function listed(mistake, index) {
  const place = make("b", {}, `Line ${mistake.line}, column ${mistake.column}: `);
  const button = make("button", { type: "button" }, place, ...wording(mistake));
  button.addEventListener("click", () => {
    const { start, end } = mistakes[index] ?? mistake;
    field.focus({ preventScroll: true });
    field.setSelectionRange(start, end);
    copy.children[rowAt(start)].scrollIntoView({ block: "center" });
  });
  return button;
}

/** @param {number} offset */
function rowAt(offset) {
  return text.slice(0, offset).split("\n").length - 1;
}

// The mistake nearest the caret has its words beside it, on the side away from the caret.
function placeNote() {
  note.hidden = !mistakes.length;
  if (note.hidden) return;
  const caret = document.activeElement === field ? field.selectionEnd : 0;
  /** @param {Mistake} mistake */
  const away = ({ start }) => Math.abs(start - caret);
  const mistake = mistakes.reduce((a, b) => (away(b) < away(a) ? b : a));
  const rows = findAll(copy, ":scope > div");
  const [marked, current] = [mistake.start, caret].map((at) => rows[rowAt(at)]);
  note.replaceChildren(...wording(mistake));
  const [below, height] = [
    marked.offsetTop + marked.offsetHeight + UNDERLINE_PX,
    note.offsetHeight,
  ];
  const covers = current.offsetTop > marked.offsetTop && current.offsetTop < below + height;
  const top = covers || below + height > field.offsetHeight ? marked.offsetTop - height : below;
  note.style.top = `${top}px`;
  note.hidden = top < 0;
}

/**
 * Until the next check, marks move with their words, and one that is typed in goes.
 * @param {string} before
 * @param {string} after
 */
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
  if (drawn.length && field.value === text) return;
  mistakes = carried(text, field.value);
  text = field.value;
  draw();
  placeNote();
  checking.cancel();
  checking.after(PAUSE_MS, check);
}

async function check() {
  const signal = checking.signal();
  const body = new URLSearchParams({ scenario: text });
  try {
    const response = await fetch(editor.dataset.mistakesAt ?? "", { method: "POST", body, signal });
    show((await response.json()).mistakes);
  } catch {
    if (!signal.aborted) show([]); // Out of reach: no marks are better than stale ones.
  }
}

function followPage() {
  follow();
  const ran = JSON.parse(need(document, "#scenario-run").dataset.ran || "{}");
  if (ran.text !== text) return;
  checking.cancel();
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
