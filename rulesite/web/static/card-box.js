// The box for a card's printed text: its reading at each pause, and the symbols that a phone lacks.
//
// A pause only asks how the text would be read. table.js writes it into the scenario when it is
// pasted or left, so half a sentence never costs the script a line.

import { announce } from "./announce.js";
import { closest, find, findAll, Latest, need } from "./dom.js";

const PAUSE_MS = 450;
const BOX = ".card-box textarea";
const UNSENT = "unsent card";

const asking = new Latest();

/** @param {EventTarget | null} target */
const boxAt = (target) => closest(target, BOX, HTMLTextAreaElement);
/** @param {HTMLTextAreaElement} box */
const readingOf = (box) => need(box.closest(".card-box") ?? document, ".under-box");

/** @param {HTMLTextAreaElement} box */
function follow(box) {
  fit(box);
  readingOf(box).ariaBusy = "true";
  asking.cancel();
  asking.after(PAUSE_MS, () => ask(box.id));
}

/** @param {HTMLTextAreaElement} box */
function fit(box) {
  box.style.height = "";
  if (box.scrollHeight > box.clientHeight)
    box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
}

/**
 * By id, since the page may put another element in the box's place meanwhile.
 * @param {string} id
 */
async function ask(id) {
  const current = () => boxAt(document.getElementById(id));
  const box = current();
  if (!box) return;
  const [signal, typed] = [asking.signal(), box.value];
  const body = new URLSearchParams({
    scenario: need(document, "#scenario", HTMLTextAreaElement).value,
    control: box.name.slice("set:".length),
    typed,
  });
  let html = '<p class="hint">The site did not answer, so this text has not been read yet.</p>';
  try {
    const response = await fetch(box.dataset.readingAt ?? "", { method: "POST", body, signal });
    if (response.ok) html = await response.text();
  } catch {
    // The text is still in its box.
  }
  const now = current();
  if (signal.aborted || now?.value !== typed) return;
  readingOf(now).innerHTML = html;
  readingOf(now).ariaBusy = "false";
  announce(readingOf(now).textContent);
}

document.addEventListener("input", ({ target }) => {
  const box = boxAt(target);
  if (box) follow(box);
});

// A new page brings the reading of the text that the site has, which typing may have overtaken.
function catchUp() {
  asking.cancel();
  for (const box of findAll(document, BOX, HTMLTextAreaElement)) {
    fit(box);
    if (box.value !== box.defaultValue) follow(box);
  }
}

function markWhereReadingStopped() {
  const box = boxAt(document.activeElement);
  const [start, end] = box?.dataset.select?.split(" ").map(Number) ?? [];
  if (box && end && box.value === box.defaultValue) box.setSelectionRange(start, end);
}

// Symbols. The focus stays in the box, so the keyboard stays up.

document.addEventListener("mousedown", (event) => {
  if (closest(event.target, "[data-symbol]")) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  const button = closest(target, "[data-symbol]");
  const box = find(button?.closest(".card-box") ?? document, "textarea", HTMLTextAreaElement);
  if (!button || !box) return;
  if (box !== document.activeElement && !box.selectionEnd) box.selectionStart = box.value.length;
  box.focus();
  // Unlike setting the value, this can be undone, and it fires `input`.
  document.execCommand("insertText", false, button.dataset.symbol);
});

// A phone may drop the page while the judge is in another app, copying the rest of the card.

function keepUnsent() {
  const box = findAll(document, BOX, HTMLTextAreaElement).find(
    (each) => each.value !== each.defaultValue,
  );
  const unsent = box ? { address: location.search, id: box.id, value: box.value } : {};
  try {
    sessionStorage.setItem(UNSENT, JSON.stringify(unsent));
  } catch {
    // Storage is full or forbidden. The text is still in its box.
  }
}

function restoreUnsent() {
  try {
    const { address, id, value } = JSON.parse(sessionStorage.getItem(UNSENT) ?? "{}");
    const box = boxAt(document.getElementById(id));
    if (box && address === location.search) box.value = value;
  } catch {
    // As above.
  }
}

document.addEventListener("visibilitychange", keepUnsent);
addEventListener("pagehide", keepUnsent);
document.addEventListener("regions:renewed", catchUp);
document.addEventListener("table:updated", markWhereReadingStopped);
restoreUnsent();
catchUp();
