// Tells a screen reader of a change that happens away from the focus.

const region = document.createElement("div");
region.className = "visually-hidden";
region.setAttribute("aria-live", "polite");
document.body.append(region);

/** @param {string} words */
export function announce(words) {
  region.textContent = words;
}
