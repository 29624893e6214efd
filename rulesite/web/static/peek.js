// Shows a cited rule or a game term in place. A mouse points at the link, and a click follows it;
// a tap or Enter opens the view, where "Open" follows it. Listening on the document covers links
// that are added later.

import { closest, find, holds, isModified, Latest, make, need } from "./dom.js";

const LINKS = "a.cite, a.term, a[data-peek]";
const RULE_PAGE = /\/rules\/(?=[^/]+$)/;
const POINT_MS = 300;
const LEAVE_MS = 250;
const GAP = 8;
const UNANSWERED = `<h2 id="peek-title">No answer</h2>
  <p class="peek-text" tabindex="0">The site did not answer. Check your signal, and tap it again.</p>`;

const view = make("div", { className: "peek", tabIndex: -1 });
view.setAttribute("role", "dialog");
view.setAttribute("aria-labelledby", "peek-title");
view.innerHTML = `<div class="peek-body"></div>
  <button type="button" class="peek-back" aria-label="Back">←</button>
  <button type="button" class="peek-close" aria-label="Close">×</button>`;
const body = need(view, ".peek-body");
const backButton = need(view, ".peek-back");
const closeButton = need(view, ".peek-close");
const latest = new Latest();

/** @type {HTMLAnchorElement | null} */
let opener = null; // the link in the page that the view is for
/** @type {string[]} */
let trail = []; // the fragments shown since then, the latest last
let held = false; // whether it stays when the mouse leaves
let pointer = ""; // the kind that last pressed; Safari's click does not say

/** @param {EventTarget | null} target */
function linkAt(target) {
  const link = closest(target, LINKS, HTMLAnchorElement);
  return link && RULE_PAGE.test(link.pathname) ? link : null;
}

/**
 * Gives null if overtaken. With `follow`, a link that the site has no view for acts as a plain link.
 * With no signal that would put the browser's error page in place of what is being read.
 * @param {HTMLAnchorElement} link
 * @param {boolean} follow
 */
async function fragmentFor(link, follow) {
  const signal = latest.signal();
  try {
    const response = await fetch(link.pathname.replace(RULE_PAGE, "/peek/"), { signal });
    if (response.ok) return await response.text();
    if (follow) location.assign(link.href);
  } catch {
    if (follow && !signal.aborted) return UNANSWERED;
  }
  return null;
}

/**
 * @param {HTMLAnchorElement} link
 * @param {boolean} hold
 */
async function open(link, hold) {
  latest.stopWaiting();
  const fragment = await fragmentFor(link, hold);
  if (fragment === null) return;
  held = hold;
  if (view.contains(link)) {
    trail.push(fragment);
  } else {
    opener?.classList.remove("peeked");
    opener = link;
    opener.classList.add("peeked");
    trail = [fragment];
  }
  show();
}

function show() {
  body.innerHTML = trail[trail.length - 1];
  backButton.hidden = trail.length < 2;
  if (!view.isConnected) document.body.append(view);
  place();
  if (held) (find(body, ".open") ?? need(body, ".peek-text")).focus({ preventScroll: true });
}

// Beside the link, on the side with more room. A narrow screen uses only the side.
function place() {
  if (!opener) return;
  const link = opener.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const [over, under] = [link.top, clientHeight - link.bottom];
  const left = Math.max(GAP, Math.min(link.left, clientWidth - view.offsetWidth - GAP));
  view.dataset.side = under >= over ? "under" : "over";
  view.style.setProperty("--left", `${left}px`);
  view.style.setProperty("--room", `${Math.max(over, under) - GAP}px`);
  view.style.setProperty("--from", `${under >= over ? link.bottom : clientHeight - link.top}px`);
}

function close() {
  latest.cancel();
  if (view.contains(document.activeElement)) opener?.focus({ preventScroll: true });
  opener?.classList.remove("peeked");
  view.remove();
  opener = null;
  held = false;
}

document.addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType !== "mouse" || held) return;
  const link = linkAt(target);
  if (holds(view, target) || (link && link === opener)) latest.stopWaiting();
  else if (link) latest.after(POINT_MS, () => open(link, false));
  else latest.after(LEAVE_MS, close);
});

document.addEventListener("pointerdown", (event) => {
  pointer = event.pointerType;
});

document.addEventListener("click", (event) => {
  const link = linkAt(event.target);
  const inside = holds(view, event.target);
  const byMouse = pointer === "mouse" && event.detail > 0;
  if (link && !isModified(event) && (inside || !byMouse)) {
    event.preventDefault();
    open(link, true);
  } else if (!inside && event.isTrusted) {
    close();
  }
});

document.addEventListener(
  "keydown",
  (event) => {
    if (!view.isConnected) return;
    if (event.key === "Escape") {
      event.preventDefault();
      event.stopPropagation();
      close();
    } else if (event.key === "Tab" && holds(view, event.target)) {
      // Tabbing off either end carries on from the link, as if the view stood there in the page.
      const end = event.shiftKey ? body.querySelector(".peek-text") : closeButton;
      if (event.target === end) close();
    }
  },
  { capture: true },
);

backButton.addEventListener("click", () => {
  trail.pop();
  show();
});
closeButton.addEventListener("click", close);
document.addEventListener("input", close);
addEventListener("scroll", () => opener && !held && close(), { passive: true });
addEventListener("resize", place);
addEventListener("pagehide", close);
addEventListener("popstate", close);
