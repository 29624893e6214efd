// The judge page without page loads. The text is the only state: each step sends it with what was
// tapped or typed, and steps go one at a time, so that each works on the text the last one gave.

import { announce } from "./announce.js";
import { knownValue, selectorOf, swap } from "./regions.js";

const PAUSE_MS = 400;
const PATIENCE_MS = 30_000;
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;
const FIELDS = "[name^='set:']";

const form = document.getElementById("table");
const text = form.elements.scenario;
const desk = form.closest(".desk");
const unanswered = document.getElementById("unanswered");

const steps = [];
let shown = text.defaultValue; // the text that the regions stand for
let address = location.search;
let addressed = shown; // the text that the address opens
let working = false;
let typing = false; // whether the latest history entry was made by typing, and takes more of it
let browsing = false; // whether a key is moving through a closed menu
let released = Promise.resolve();
let pressed = null; // the button of the click that is under way; Safari before 15.4 does not say
let lastTap = null;
let timer;

// Steps

function take(step) {
  steps.push(step);
  work();
}

async function work() {
  if (working) return;
  working = true;
  desk.ariaBusy = "true";
  try {
    while (steps.length || text.value !== shown) {
      // What was typed goes first: it may change what a button stands for.
      const step = text.value !== shown && !steps[0]?.visit ? { typed: true } : steps[0];
      if (step.typed && timer && !steps.length) break;
      const done = !stillMeant(step) || (await send(step));
      if (done && step === steps[0]) steps.shift();
      // A field moves no card, but it may rename the one that a waiting tap is for.
      if (done && step.isField) steps.forEach((later) => (later.of = groupOf(later.source)));
    }
    unanswered.hidden = true;
  } catch {
    unanswered.hidden = false;
    if (!steps.length && text.value === shown) steps.push({ visit: true });
  } finally {
    working = false;
    desk.ariaBusy = String(text.value !== shown || steps.length > 0);
  }
}

// Ids are places in a row, so a second tap on Remove must not take the card that moved up.
function stillMeant({ source, of }) {
  return !source || (document.querySelector(source) !== null && groupOf(source) === of);
}

function groupOf(source) {
  return document.querySelector(source)?.dataset.of;
}

// Gives false if the answer was overtaken, and so not used.
async function send(step) {
  const [sent, from] = [text.value, address];
  const request = new AbortController();
  const { signal } = request;
  setTimeout(() => request.abort(), PATIENCE_MS);
  const headers = { "X-Requested-With": "fetch" };
  const response = await (step.visit
    ? fetch(location.href, { signal })
    : fetch(form.action, { method: "POST", body: bodyOf(step), headers, signal }));
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page.getElementById("table")) {
    steps.length = 0; // Asking the same again would fare no better.
    throw new Error(response.statusText);
  }
  await released;
  if (from !== address) return false;
  // Typing wins. A tap is made again, on the newer text.
  if (text.value !== sent) return Boolean(step.visit);
  show(page, step);
  return true;
}

function bodyOf({ fields = {} }) {
  const { open, view } = form.elements;
  return new URLSearchParams({ scenario: text.value, open: open.value, view: view.value, ...fields });
}

function show(page, step) {
  const newer = page.getElementById("table");
  const before = shown;
  write(newer.elements.scenario.value);
  shown = text.value;
  const focused = document.activeElement;
  const held = form.contains(focused) && selectorOf(focused);
  const inForm = form.getBoundingClientRect().top < innerHeight / 2;
  swap(page, [step.source, held, inForm && "#g-script", inForm && "#table"].filter(Boolean));
  text.setAttribute("aria-invalid", newer.elements.scenario.hasAttribute("aria-invalid"));
  if (step.visit || newer.dataset.address) addressed = shown;
  if (step.visit) restoreUnsent();
  else remember(newer.dataset.address, step, shown !== before);
  if (step.source || step.run) reveal(newer.dataset.place, step);
  if (shown !== before) announce([...document.querySelectorAll("#answers > .went, .latest")].map((part) => part.textContent).join(" "));
  document.dispatchEvent(new CustomEvent("table:updated"));
}

// Only the part that differs is replaced, which leaves the caret where it was.
function write(newer) {
  const older = text.value;
  if (newer === older) return;
  const most = Math.min(older.length, newer.length);
  let [start, end] = [0, 0];
  while (start < most && older[start] === newer[start]) start++;
  while (end < most - start && older[older.length - 1 - end] === newer[newer.length - 1 - end]) end++;
  text.setRangeText(newer.slice(start, newer.length - end), start, older.length - end, "preserve");
}

function reveal(id, { run, fields }) {
  const place = document.getElementById(id);
  if (run || id === "answers" || (place && fields.outcome)) {
    if (place.matches("details")) place.open = true;
    place.focus({ preventScroll: true });
    place.scrollIntoView({ block: "start" });
    return;
  }
  if (document.activeElement === document.body && place) {
    (place.matches("button, [tabindex]") ? place : place.querySelector("button"))?.focus({ preventScroll: true });
  }
  const panel = document.getElementById(place?.getAttribute("aria-controls"));
  if (panel && (fields.fold || !panel.contains(document.activeElement))) {
    panel.scrollIntoView({ block: "nearest" });
    place.scrollIntoView({ block: "nearest" });
  }
  document.querySelector(".refused")?.scrollIntoView({ block: "nearest" });
}

// History. Text that no address holds yet is kept for the tab, under the address it started from.

function remember(link, step, changed) {
  keepUnsent();
  if (!link) return;
  history[changed && !(step.typed && typing) ? "pushState" : "replaceState"](null, "", link);
  if (changed) typing = Boolean(step.typed);
  address = location.search;
}

function keepUnsent() {
  try {
    if (text.value === addressed) sessionStorage.removeItem(unsentKey());
    else sessionStorage.setItem(unsentKey(), text.value);
  } catch {
    // Storage is full or forbidden. The text is still in its field.
  }
}

function restoreUnsent() {
  try {
    write(sessionStorage.getItem(unsentKey()) ?? text.value);
  } catch {
    // As above.
  }
}

function unsentKey() {
  return `unsent ${location.pathname}${address}`;
}

addEventListener("popstate", () => {
  if (location.search === address) return; // a link within the page, or the QR code closing
  address = location.search;
  typing = false;
  steps.length = 0;
  take({ visit: true });
});

// What the judge does

function sendField(field) {
  if (field.value === knownValue(field)) return;
  field.dataset.sent = field.value;
  take({ isField: true, source: selectorOf(field), of: field.dataset.of, fields: { [field.name]: field.value } });
}

// The page moves under a finger, so the second half of a double tap may land on anything.
// Only + and − are meant to be tapped quickly.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (lastTap && isSecondHalf(event)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  pressed = button;
  const counts = button?.form === form && ["add", "use", "undo"].includes(button.name);
  lastTap = counts && event.detail ? event : null;
}, { capture: true });

function isSecondHalf({ detail, pointerType, timeStamp, clientX, clientY }) {
  if (pointerType === "mouse" || !detail) return detail > 1;
  const apart = Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY);
  return timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS && apart < DOUBLE_TAP_PX;
}

form.addEventListener("submit", (event) => {
  const button = event.submitter ?? pressed;
  pressed = null;
  if (button?.hasAttribute("formaction")) return;
  event.preventDefault();
  form.querySelectorAll(FIELDS).forEach(sendField);
  if (button?.name === "run") take({ run: true, fields: { run: "" } });
  else if (button?.name && button.name !== "apply") {
    // An impatient second tap, while the first is on its way, is not a second action.
    if (button.name === "add" && steps.some(({ fields }) => fields?.add === button.value)) return;
    take({ source: selectorOf(button), of: button.dataset.of, fields: { [button.name]: button.value } });
  }
});

// An ability may be half typed when the focus goes to a completion, so it waits for a button.
for (const type of ["change", "focusout"]) {
  form.addEventListener(type, ({ target }) => {
    if (!target.matches(`${FIELDS}:not([data-complete])`) || (type === "change" && browsing)) return;
    // A field that is being swapped out also loses the focus, and its successor carries on.
    queueMicrotask(() => target.isConnected && sendField(target));
  });
}

form.addEventListener("change", ({ target }) => {
  if (target.name !== "view") return;
  form.dataset.view = target.value;
  take({});
});

// Arrows and letters change a closed menu at each press, so its choice waits for Enter or Tab.
form.addEventListener("keydown", (event) => {
  const menu = event.target;
  if (!menu.matches(`select${FIELDS}`)) return;
  browsing = !["Enter", " ", "Tab"].includes(event.key) && !event.altKey;
  if (event.key === "Enter" && menu.value !== knownValue(menu)) {
    event.preventDefault();
    sendField(menu);
  }
});
form.addEventListener("keyup", () => (browsing = false));

text.addEventListener("input", () => {
  keepUnsent();
  clearTimeout(timer);
  desk.ariaBusy = "true";
  timer = setTimeout(() => {
    timer = null;
    work();
  }, PAUSE_MS);
});

// A button that is swapped out between press and release gets no click.
document.addEventListener("pointerdown", ({ target }) => {
  browsing = false;
  if (!target.closest("button, a, summary")) return;
  released = new Promise((resolve) => {
    for (const type of ["click", "pointercancel"]) addEventListener(type, () => setTimeout(resolve), { once: true });
    setTimeout(resolve, 1000);
  });
});

unanswered.querySelector("button").addEventListener("click", work);

form.dataset.view = form.elements.view.value; // A reload keeps the switch as it was.

// A link that is followed afresh opens what it says.
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") keepUnsent();
else restoreUnsent();
work();
