// Steps through an outcome by button or arrow key. The page holds the boards before and after, and
// each step names the parts of the board that it replaces (replay.html).

import { announce } from "./announce.js";
import { closest, copyOf, findAll, isModified, make, need } from "./dom.js";

/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "back", ArrowRight: "forward" };
const OWN_ARROWS = "input, textarea, select, pre, [contenteditable], .side-by-side, .peek";
/** @type {WeakMap<Element, Replay>} */
const replays = new WeakMap();

class Replay {
  /** @param {HTMLElement} root */
  constructor(root) {
    const played = closest(root, ".played") ?? root;
    this.root = root;
    this.stage = need(root, ".stage");
    this.steps = findAll(root, ".trace .step");
    this.parts = template(root, "parts").children;
    this.wordings = new Map(
      [...template(played, "wordings").children].map((one) => [one.getAttribute("data-rule"), one]),
    );
    this.last = this.steps.length + 1; // 0 is before, and this is after.
    this.at = this.last;
    this.during = make("div", { className: "during" });
    this.stage.prepend(copyOf(template(played, "controls")), this.during);
    for (const step of findAll(root, ".step")) step.prepend(showButton(step.dataset.step ?? ""));
    root.classList.add("stepping");
    this.show(this.last);
  }

  /** @param {string} where */
  go(where) {
    // After is where it opens, so forward from there starts again at the first step.
    const forward = this.at === this.last ? 1 : this.at + 1;
    /** @type {Record<string, number>} */
    const places = { before: 0, back: Math.max(0, this.at - 1), forward, after: this.last };
    this.show(places[where] ?? Number(where));
    const step = this.steps[this.at - 1]?.querySelector(".said-step")?.textContent ?? "";
    announce(`${need(this.stage, ".position").textContent}. ${step}`);
  }

  /** @param {number} at */
  show(at) {
    const step = this.steps[at - 1];
    const showing = step ? "during" : at ? "after" : "before";
    const caption = need(this.stage, ".beside-step");
    this.at = at;
    this.stage.dataset.showing = showing;
    need(this.stage, ".position").textContent = step
      ? `Step ${at} of ${this.steps.length}`
      : `${at ? "After" : "Before"} ${this.steps.length} ${this.last > 2 ? "steps" : "step"}`;
    for (const one of findAll(this.root, ".steps-taken .step")) {
      one.ariaCurrent = Number(one.dataset.step) === at ? "step" : null;
    }
    if (!step && caption.contains(document.activeElement)) this.focus();
    caption.hidden = !step;
    caption.replaceChildren(...(step ? this.captionOf(step) : []));
    caption.scrollTop = 0;
    this.during.replaceChildren(...(step ? [this.boardAt(at)] : []));
  }

  /** @param {number} at */
  boardAt(at) {
    const board = copyOf(need(this.stage, ".before .board"));
    /** @type {Map<number, { number: number, step: HTMLElement }>} */
    const latest = new Map();
    for (const step of this.steps.slice(0, at)) {
      for (const change of step.dataset.parts?.split(" ") ?? []) {
        const [place, number] = change.split(":").map(Number);
        latest.set(place, { number, step });
      }
    }
    const places = board.querySelectorAll(".board-part");
    for (const [place, { number, step }] of latest) {
      const part = copyOf(this.parts[number]);
      part.classList.toggle("fresh", step === this.steps[at - 1]);
      places[place].replaceWith(part);
    }
    return board;
  }

  /** @param {HTMLElement} step */
  captionOf(step) {
    const said = copyOf(step);
    need(said, "[data-go]").remove();
    said.ariaCurrent = null;
    const whatIfs = findAll(this.root, `.what-ifs [data-steps~="${this.at}"]`)
      .slice(0, 1)
      .map(copyOf);
    for (const whatIf of whatIfs) whatIf.toggleAttribute("open", true);
    const cited = [...step.querySelectorAll(".cites a")].map((link) => link.getAttribute("href"));
    const wordings = cited.flatMap((rule) => this.wordings.get(rule) ?? []).map(copyOf);
    return [said, ...whatIfs, ...wordings];
  }

  focus() {
    need(this.stage, '[data-go="forward"]').focus({ preventScroll: true });
  }

  bringIntoView() {
    this.stage.scrollIntoView({ block: "start" });
    this.focus();
  }
}

/**
 * @param {HTMLElement} root
 * @param {string} name
 */
function template(root, name) {
  return need(root, `template.${name}`, HTMLTemplateElement).content;
}

/** @param {EventTarget | null} target */
function replayAround(target) {
  const root = closest(target, "[data-replay]");
  return root && replays.get(root);
}

/** @param {string} number */
function showButton(number) {
  const button = make("button", { type: "button", className: "show-step" }, number);
  button.dataset.go = number;
  button.ariaLabel = `Show step ${number} on the board`;
  return button;
}

/** @param {Element} element */
function inView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return !element.closest("details:not([open])") && bottom > 0 && top < innerHeight;
}

function start() {
  for (const root of findAll(document, "[data-replay]")) {
    if (!replays.has(root)) replays.set(root, new Replay(root));
  }
}

document.addEventListener("click", ({ target }) => {
  const button = closest(target, "[data-go]");
  const replay = replayAround(button);
  if (!replay || !button?.dataset.go) return;
  replay.go(button.dataset.go);
  if (!replay.stage.contains(button)) replay.bringIntoView();
});

document.addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || isModified(event) || closest(event.target, OWN_ARROWS)) return;
  const stage = findAll(document, "[data-replay] .stage").find(inView) ?? null;
  const replay = replayAround(event.target) ?? replayAround(stage);
  if (!replay) return;
  event.preventDefault();
  replay.go(KEYS[event.key]);
});

document.addEventListener("regions:renewed", start);
start();
