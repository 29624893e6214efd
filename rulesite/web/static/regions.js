// Puts a newer page's data-region elements in place of this page's, and keeps what the reader has
// done in them: what is typed, what is unfolded, the focus and the place on the screen.

import { asField, asTextField, copyOf, fieldsIn, find, findAll } from "./dom.js";

/** @import { Field } from "./dom.js" */

const FIELDS = "input:not([type=hidden], [type=radio], [type=checkbox]), textarea, select";

/** @param {Document} page */
const regionsOf = (page) => findAll(page, "[data-region]");
/** @param {HTMLElement} region */
const nameOf = (region) => region.dataset.region || region.id;
// As the server sent them, so that a region with nothing new is left just as the reader has it.
const sent = new Map(regionsOf(document).map((region) => [nameOf(region), region.innerHTML]));

/**
 * The value that the server knows a field to have.
 * @param {Field} field
 */
export function knownValue(field) {
  if (field.dataset.sent !== undefined) return field.dataset.sent;
  if (!(field instanceof HTMLSelectElement)) return field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
}

/**
 * A selector for the element that will stand for this one in a newer page.
 * @param {Element} element
 */
export function selectorOf(element) {
  if (element.id) return `#${CSS.escape(element.id)}`;
  const named = element.matches("button") ? ["name", "value", "href"] : ["name", "href"];
  const tests = named.filter((name) => element.hasAttribute(name));
  if (!tests.length) return null;
  return (
    element.localName +
    tests.map((name) => `[${name}="${CSS.escape(element.getAttribute(name) ?? "")}"]`).join("")
  );
}

/**
 * Of `anchors`, the first that is still there afterwards stays where it was on the screen.
 * @param {Document} page
 * @param {string[]} anchors
 */
export function swap(page, anchors) {
  const focused = document.activeElement;
  const { selectionStart = null, selectionEnd = null } = asTextField(focused) ?? {};
  const tops = anchors.map(topOf);
  const newer = new Map(regionsOf(page).map((region) => [nameOf(region), region]));
  for (const region of regionsOf(document)) {
    const successor = newer.get(nameOf(region));
    if (region.isConnected && successor) renew(region, successor);
  }
  document.title = page.title;
  const moved = anchors.map((anchor, index) => topOf(anchor) - tops[index]).find(Number.isFinite);
  if (moved) scrollBy({ top: moved, behavior: "instant" });
  if (!focused || focused.isConnected) return;
  const successor = find(document, selectorOf(focused));
  successor?.focus({ preventScroll: true });
  if (selectionStart !== null)
    asTextField(successor)?.setSelectionRange(selectionStart, selectionEnd);
}

/**
 * Not a number, if the element is not shown.
 * @param {string} selector
 */
function topOf(selector) {
  return document.querySelector(selector)?.getClientRects()[0]?.top ?? NaN;
}

/**
 * @param {HTMLElement} region
 * @param {HTMLElement} newer
 */
function renew(region, newer) {
  const html = newer.innerHTML;
  if (html === sent.get(nameOf(region)) && !region.querySelector("[data-sent]")) return;
  sent.set(nameOf(region), html);
  const typed = fieldsIn(region, FIELDS).filter((field) => field.value !== knownValue(field));
  const folds = new Map(
    [...region.querySelectorAll("details")].map((fold) => [keyOf(fold), fold.open]),
  );
  region.replaceChildren(...copyOf(newer).childNodes);
  for (const field of typed) {
    const successor = asField(find(region, selectorOf(field)));
    if (successor) successor.value = field.value;
  }
  for (const fold of region.querySelectorAll("details"))
    fold.open = folds.get(keyOf(fold)) ?? fold.open;
}

/** @param {HTMLDetailsElement} details */
function keyOf(details) {
  return details.id || details.querySelector("summary")?.textContent;
}
