// Pressing any element with data-copy="TEXT" copies the text, whenever the element was added.
// With data-copy-as="link" the text is an address, and is made absolute first.

import { announce } from "./announce.js";
import { closest, ifKind, make } from "./dom.js";

const SAID_FOR_MS = 1500;

document.addEventListener("click", async ({ target }) => {
  const button = closest(target, "[data-copy]");
  if (!button) return;
  const { copy = "", copyAs } = button.dataset;
  const text = copyAs === "link" ? new URL(copy, location.href).href : copy;
  if (await copyText(text)) {
    button.dataset.copied = "";
    announce("Copied");
    setTimeout(() => {
      delete button.dataset.copied;
      announce("");
    }, SAID_FOR_MS);
  } else {
    prompt("This browser would not copy it. Copy it from here:", text);
  }
});

/** @param {string} text */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Browsers withhold navigator.clipboard on plain HTTP, which is how a hall's network serves us.
    return copySelection(text);
  }
}

/** @param {string} text */
function copySelection(text) {
  const focused = ifKind(document.activeElement);
  // Being read-only keeps a phone's keyboard down.
  const field = make("textarea", { className: "copy-field", readOnly: true, value: text });
  document.body.append(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, field.value.length);
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus({ preventScroll: true });
  return copied;
}
