// Puts a newer page's data-region elements in place of this page's, and keeps what the reader has
// done in them: what is typed, what is unfolded, the focus and the place on the screen.

const FIELDS = "input:not([type=hidden], [type=radio], [type=checkbox]), textarea, select";

const regionsOf = (page) => [...page.querySelectorAll("[data-region]")];
const nameOf = (region) => region.dataset.region || region.id;
// As the server sent them, so that a region with nothing new is left just as the reader has it.
const sent = new Map(regionsOf(document).map((region) => [nameOf(region), region.innerHTML]));

// The value that the server knows a field to have.
export function knownValue(field) {
  if (field.dataset.sent !== undefined) return field.dataset.sent;
  if (!field.options) return field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
}

// A selector for the element that will stand for this one in a newer page.
export function selectorOf(element) {
  if (element.id) return `#${CSS.escape(element.id)}`;
  const named = ["name", element.matches("button") && "value", "href"];
  const tests = named.filter((name) => name && element.hasAttribute(name));
  if (!tests.length) return null;
  return element.localName + tests.map((name) => `[${name}="${CSS.escape(element.getAttribute(name))}"]`).join("");
}

// Of `anchors`, the first that is still there afterwards stays where it was on the screen.
export function swap(page, anchors) {
  const focused = document.activeElement;
  const caret = [focused.selectionStart, focused.selectionEnd];
  const tops = anchors.map((selector) => [selector, topOf(selector)]);
  const newer = new Map(regionsOf(page).map((region) => [nameOf(region), region]));
  for (const region of regionsOf(document)) {
    if (region.isConnected && newer.has(nameOf(region))) renew(region, newer.get(nameOf(region)));
  }
  document.title = page.title;
  const [anchor, top] = tops.find(([selector, top]) => top !== null && topOf(selector) !== null) ?? [];
  if (anchor) scrollBy({ top: topOf(anchor) - top, behavior: "instant" });
  if (focused.isConnected) return;
  const successor = document.querySelector(selectorOf(focused));
  successor?.focus({ preventScroll: true });
  if (typeof caret[0] === "number") successor?.setSelectionRange?.(...caret);
}

function topOf(selector) {
  return document.querySelector(selector)?.getClientRects()[0]?.top ?? null;
}

function renew(region, newer) {
  const html = newer.innerHTML;
  if (html === sent.get(nameOf(region)) && !region.querySelector("[data-sent]")) return;
  sent.set(nameOf(region), html);
  const typed = [...region.querySelectorAll(FIELDS)].filter((field) => field.value !== knownValue(field));
  const folds = new Map([...region.querySelectorAll("details")].map((fold) => [keyOf(fold), fold.open]));
  region.replaceChildren(...newer.cloneNode(true).childNodes);
  for (const field of typed) {
    const successor = region.querySelector(selectorOf(field));
    if (successor) successor.value = field.value;
  }
  for (const fold of region.querySelectorAll("details")) fold.open = folds.get(keyOf(fold)) ?? fold.open;
}

function keyOf(details) {
  return details.id || details.querySelector("summary")?.textContent;
}
