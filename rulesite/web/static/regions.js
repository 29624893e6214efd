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
 * @param {string[]} waiting Selectors for the fields whose values have yet to reach the server.
 */
export function swap(page, anchors, waiting) {
  const focused = document.activeElement;
  const { selectionStart = null, selectionEnd = null } = asTextField(focused) ?? {};
  const tops = anchors.map(topOf);
  const newer = new Map(regionsOf(page).map((region) => [nameOf(region), region]));
  for (const region of regionsOf(document)) {
    const successor = newer.get(nameOf(region));
    if (region.isConnected && successor) renew(region, successor, waiting);
  }
  document.title = page.title;
  // Whatever changes the height of a new region must do so before anything is measured.
  document.dispatchEvent(new CustomEvent("regions:renewed"));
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
 * @param {string[]} waiting
 */
function renew(region, newer, waiting) {
  const html = newer.innerHTML;
  if (html === sent.get(nameOf(region)) && !region.querySelector("[data-sent]")) return;
  sent.set(nameOf(region), html);
  const isWaiting = (/** @type {Field} */ field) => waiting.some((each) => field.matches(each));
  const typed = fieldsIn(region, FIELDS).filter((field) => isUnsent(field) || isWaiting(field));
  const folds = new Map(
    [...region.querySelectorAll("details")].map((fold) => [keyOf(fold), fold.open]),
  );
  const fresh = copyOf(newer);
  for (const field of typed) {
    const successor = asField(find(fresh, selectorOf(field)));
    if (successor) successor.value = field.value;
    if (successor && isWaiting(field)) successor.dataset.sent = knownValue(field);
  }
  fill(region, fresh);
  for (const fold of region.querySelectorAll("details"))
    fold.open = folds.get(keyOf(fold)) ?? fold.open;
}

/**
 * A text that was refused may be long, so it is kept for mending.
 * @param {Field} field
 */
function isUnsent(field) {
  const isRefused = field.matches("textarea[aria-invalid]:not([data-sent])");
  return isRefused || field.value !== knownValue(field);
}

/**
 * The field that is being typed in stays in the page, with all that it is inside. To replace it
 * would close a phone's keyboard, and break off the word that the keyboard is composing.
 * @param {HTMLElement} region
 * @param {HTMLElement} fresh
 */
function fill(region, fresh) {
  const kept = asTextField(document.activeElement);
  const twin = kept && region.contains(kept) ? asTextField(find(fresh, selectorOf(kept))) : null;
  const [olds, news] = [pathTo(kept, region), pathTo(twin, fresh)];
  if (!kept || !twin || olds.length !== news.length)
    return region.replaceChildren(...fresh.childNodes);
  for (const [depth, old] of olds.entries()) takePlaceOf(old, news[depth]);
  kept.defaultValue = twin.defaultValue;
  if (kept.value !== twin.value) kept.value = twin.value;
}

/**
 * @param {Element | null} inner
 * @param {Element} outer
 * @returns {Element[]}
 */
function pathTo(inner, outer) {
  return inner && inner !== outer ? [...pathTo(inner.parentElement, outer), inner] : [];
}

/**
 * Gives an element the siblings and the attributes of a newer one.
 * @param {Element} old
 * @param {Element} newer
 */
function takePlaceOf(old, newer) {
  while (old.previousSibling) old.previousSibling.remove();
  while (old.nextSibling) old.nextSibling.remove();
  const siblings = [...(newer.parentNode?.childNodes ?? [])];
  const place = siblings.indexOf(newer);
  old.before(...siblings.slice(0, place));
  old.after(...siblings.slice(place + 1));
  for (const name of old.getAttributeNames())
    if (!newer.hasAttribute(name) && name !== "style") old.removeAttribute(name);
  for (const { name, value } of newer.attributes)
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
}

/** @param {HTMLDetailsElement} details */
function keyOf(details) {
  return details.id || details.querySelector("summary")?.textContent;
}
