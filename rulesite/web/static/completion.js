// Suggestions for any field marked data-complete, whenever it was added. The attribute's value,
// if it has one, is taken to stand before what is typed.
//
// The focus never leaves the field, so a phone's keyboard stays up. Tab is never taken, and
// Enter only once a suggestion has been picked out.

import { announce } from "./announce.js";
import { asTextField, closest, ifKind, Latest, make, need } from "./dom.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} TextField */
/** @typedef {{ options: string[], replaces: number, asked: string }} Offer */

const PAUSE_MS = 80;
const DOCKED = matchMedia("(pointer: coarse), (width < 48rem)");
const CLOSING_QUOTE = /^["“”»]/;

const strip = make("div", {
  id: "suggestions",
  className: "suggestions",
  hidden: true,
  tabIndex: 0,
});
strip.setAttribute("role", "listbox");
strip.setAttribute("aria-label", "Suggestions");

/** @type {TextField | null} */
let field = null;
/** @type {Offer | null} */
let offer = null; // the options shown, and the state of the field that they are for
let seen = ""; // the state that was last asked about or dismissed
let picked = -1;
let typing = false; // whether ↓ goes to the suggestions, not to the next line
const asking = new Latest();

function state() {
  return field ? `${field.selectionStart}-${field.selectionEnd} ${field.value}` : "";
}

/** @param {TextField} field */
function aroundCaret({ value, selectionStart, selectionEnd }) {
  return [value.slice(0, selectionStart ?? 0), value.slice(selectionEnd ?? 0)];
}

/** @param {TextField} field */
function wanted(field) {
  const [before, after] = aroundCaret(field);
  const inLongQuotation = before.split(/["“”]{3}/).length % 2 === 0;
  const inWord = /^[\p{L}\p{N}]/u.test(after);
  return field.selectionStart === field.selectionEnd && !inLongQuotation && !inWord;
}

async function ask() {
  asking.cancel();
  const asked = state();
  seen = asked;
  if (!field || !wanted(field)) return close();
  const signal = asking.signal();
  const body = new URLSearchParams({
    scenario: need(document, "#scenario", HTMLTextAreaElement).value,
    line: `${field.dataset.complete}${aroundCaret(field)[0].split("\n").pop()}`,
  });
  const address = need(document, "[data-completions-at]").dataset.completionsAt ?? "";
  try {
    const response = await fetch(address, { method: "POST", body, signal });
    open({ ...(await response.json()), asked });
  } catch {
    if (!signal.aborted) close();
  }
}

function askSoon() {
  if (!field || state() === seen) return;
  seen = state();
  asking.cancel();
  pick(-1);
  asking.after(PAUSE_MS, ask);
}

/** @param {Offer} answer */
function open(answer) {
  if (!answer.options.length || !field?.isConnected) return close();
  if (strip.hidden) announce(`Suggestions: ${answer.options.length}`);
  offer = answer;
  strip.replaceChildren(...offer.options.map(option));
  const host = field.closest("dialog, main");
  if (strip.parentNode !== host) host?.append(strip);
  strip.hidden = false;
  strip.scrollLeft = 0;
  field.setAttribute("aria-controls", strip.id);
  pick(-1);
  place();
}

/**
 * @param {string} textContent
 * @param {number} index
 */
function option(textContent, index) {
  const made = make("div", { textContent, id: `option-${index}` });
  made.setAttribute("role", "option");
  return made;
}

function close() {
  asking.cancel();
  pick(-1);
  offer = null;
  strip.hidden = true;
  field?.removeAttribute("aria-controls");
}

/** @param {number} index */
function pick(index) {
  picked = index;
  const chosen = ifKind(strip.children[index]);
  for (const each of strip.children) each.setAttribute("aria-selected", String(each === chosen));
  if (!chosen) return field?.removeAttribute("aria-activedescendant");
  field?.setAttribute("aria-activedescendant", chosen.id);
  strip.scrollLeft = chosen.offsetLeft - (strip.clientWidth - chosen.offsetWidth) / 2;
}

// A phone's keyboard covers the page without resizing it; the visual viewport is what is left.
function place() {
  if (strip.hidden || !field || !visualViewport) return;
  const { offsetLeft, offsetTop, width, height } = visualViewport;
  const lowest = offsetTop + height - strip.offsetHeight;
  const frame = field.closest(".text-frame");
  const box = (frame ?? field).getBoundingClientRect();
  const beside = Math.min(lowest, frame ? box.bottom - strip.offsetHeight : box.bottom);
  const [left, top, wide] = DOCKED.matches
    ? [offsetLeft, lowest, width]
    : [box.left, beside, box.width];
  Object.assign(strip.style, { left: `${left}px`, top: `${top}px`, width: `${wide}px` });
}

// A finger can be quicker than the network, and what is shown may be for an earlier letter.
async function upToDate() {
  if (offer?.asked !== state()) await ask();
  return field && offer?.asked === state();
}

/** @param {string} words */
async function take(words) {
  if (!(await upToDate()) || !field || !offer?.options.includes(words)) return;
  const [before, after] = aroundCaret(field);
  const start = Math.max(0, before.length - offer.replaces);
  const closed = offer.replaces > 0 && words.endsWith('"') && CLOSING_QUOTE.test(after);
  const rest = after.slice(closed ? 1 : 0);
  const lead = /[^\s(]$/.test(before.slice(0, start)) ? " " : "";
  const trail = /^[,)]/.test(rest) ? "" : " ";
  field.setSelectionRange(start, field.value.length - rest.replace(/^ /, "").length);
  // Unlike setting the value, this can be undone, and it fires `input`.
  document.execCommand("insertText", false, lead + words + trail);
}

async function enter() {
  if (await upToDate()) pick(0);
}

/** @param {KeyboardEvent} event */
function actionFor({ key, ctrlKey }) {
  if (key === " " && ctrlKey) return enter;
  if (!offer) return null;
  const { options } = offer;
  if (key === "Escape") return close;
  if (picked < 0) return key === "ArrowDown" && (typing || field?.matches("input")) ? enter : null;
  if (key === "Enter") return () => take(options[picked]);
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[key];
  return step ? () => pick(Math.min(picked + step, options.length - 1)) : null;
}

/** @param {EventTarget | null} target */
function attend(target) {
  close();
  field = asTextField(closest(target, "[data-complete]"));
  field?.setAttribute("aria-autocomplete", "list");
  [seen, typing] = ["", false];
  askSoon();
}

document.addEventListener("keydown", (event) => {
  if (event.target !== field || event.isComposing) return;
  const action = actionFor(event);
  if (action) {
    event.preventDefault();
    action();
  } else {
    typing = false;
  }
});
document.addEventListener("input", (event) => {
  typing =
    event instanceof InputEvent && Boolean(event.data) && event.inputType !== "insertFromPaste";
  askSoon();
});
document.addEventListener("pointerdown", () => {
  typing = false;
});
document.addEventListener("selectionchange", askSoon);
document.addEventListener("focusin", ({ target }) => target !== strip && attend(target));
document.addEventListener("focusout", () => attend(null));
document.addEventListener("table:updated", () => {
  if (field === document.activeElement) askSoon();
  else attend(document.activeElement);
});

strip.addEventListener("mousedown", (event) => event.preventDefault()); // Keeps the focus.
strip.addEventListener("click", ({ target }) => {
  const option = closest(target, "[role=option]");
  if (option) take(option.textContent);
});
document.addEventListener("scroll", place, true);
for (const change of ["resize", "scroll"]) visualViewport?.addEventListener(change, place);
attend(document.activeElement);
