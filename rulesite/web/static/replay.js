// Steps through an outcome by button or arrow key. The page holds the boards before and after, and
// each step names the parts of the board that it replaces (replay.html).

import { announce } from "./announce.js";

const KEYS = { ArrowLeft: "back", ArrowRight: "forward" };
const OWN_ARROWS = "input, textarea, select, pre, [contenteditable], .side-by-side, .peek";
const replays = new WeakMap();

class Replay {
  constructor(root) {
    const kit = (name) => root.closest(".played").querySelector(`template.${name}`).content;
    this.root = root;
    this.stage = root.querySelector(".stage");
    this.steps = [...root.querySelectorAll(".trace .step")];
    this.parts = root.querySelector("template.parts").content.children;
    this.wordings = new Map([...kit("wordings").children].map((one) => [one.dataset.rule, one]));
    this.last = this.steps.length + 1; // 0 is before, and this is after.
    this.during = Object.assign(document.createElement("div"), { className: "during" });
    this.stage.prepend(kit("controls").cloneNode(true), this.during);
    for (const step of root.querySelectorAll(".step")) step.prepend(showButton(step.dataset.step));
    root.classList.add("stepping");
    this.show(this.last);
  }

  go(where) {
    // After is where it opens, so forward from there starts again at the first step.
    const forward = this.at === this.last ? 1 : this.at + 1;
    const places = { before: 0, back: Math.max(0, this.at - 1), forward, after: this.last };
    this.show(places[where] ?? Number(where));
    const step = this.steps[this.at - 1]?.querySelector(".said-step").textContent ?? "";
    announce(`${this.stage.querySelector(".position").textContent}. ${step}`);
  }

  show(at) {
    const step = this.steps[at - 1];
    const showing = step ? "during" : at ? "after" : "before";
    const caption = this.stage.querySelector(".beside-step");
    this.at = at;
    this.stage.dataset.showing = showing;
    this.stage.querySelector(".position").textContent = step
      ? `Step ${at} of ${this.steps.length}`
      : `${at ? "After" : "Before"} ${this.steps.length} ${this.last > 2 ? "steps" : "step"}`;
    for (const one of this.root.querySelectorAll(".steps-taken .step")) {
      one.ariaCurrent = Number(one.dataset.step) === at ? "step" : null;
    }
    if (!step && caption.contains(document.activeElement)) this.focus();
    caption.hidden = !step;
    caption.replaceChildren(...(step ? this.captionOf(step) : []));
    caption.scrollTop = 0;
    this.during.replaceChildren(...(step ? [this.boardAt(at)] : []));
  }

  boardAt(at) {
    const board = this.stage.querySelector(".before .board").cloneNode(true);
    const latest = new Map();
    for (const step of this.steps.slice(0, at)) {
      for (const change of step.dataset.parts?.split(" ") ?? []) {
        const [place, number] = change.split(":");
        latest.set(place, { number, step });
      }
    }
    const places = board.querySelectorAll(".board-part");
    for (const [place, { number, step }] of latest) {
      const part = this.parts[number].cloneNode(true);
      part.classList.toggle("fresh", step === this.steps[at - 1]);
      places[place].replaceWith(part);
    }
    return board;
  }

  captionOf(step) {
    const said = step.cloneNode(true);
    said.querySelector("[data-go]").remove();
    said.ariaCurrent = null;
    const whatIf = this.root.querySelector(`.what-ifs [data-steps~="${this.at}"]`)?.cloneNode(true);
    if (whatIf) whatIf.open = true;
    const cited = [...step.querySelectorAll(".cites a")].map((link) => link.getAttribute("href"));
    const wordings = cited.map((rule) => this.wordings.get(rule).cloneNode(true));
    return [said, ...(whatIf ? [whatIf] : []), ...wordings];
  }

  focus() {
    this.stage.querySelector('[data-go="forward"]').focus({ preventScroll: true });
  }

  bringIntoView() {
    this.stage.scrollIntoView({ block: "start" });
    this.focus();
  }
}

function showButton(number) {
  const button = document.createElement("button");
  button.type = "button";
  button.className = "show-step";
  button.dataset.go = button.textContent = number;
  button.ariaLabel = `Show step ${number} on the board`;
  return button;
}

function inView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return !element.closest("details:not([open])") && bottom > 0 && top < innerHeight;
}

function start() {
  for (const root of document.querySelectorAll("[data-replay]")) {
    if (!replays.has(root)) replays.set(root, new Replay(root));
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-replay] [data-go]");
  if (!button) return;
  const replay = replays.get(button.closest("[data-replay]"));
  replay.go(button.dataset.go);
  if (!replay.stage.contains(button)) replay.bringIntoView();
});

document.addEventListener("keydown", (event) => {
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!KEYS[event.key] || modified || event.target.closest(OWN_ARROWS)) return;
  const stage = [...document.querySelectorAll("[data-replay] .stage")].find(inView);
  const root = event.target.closest("[data-replay]") ?? stage?.parentElement;
  if (!root) return;
  event.preventDefault();
  replays.get(root).go(KEYS[event.key]);
});

document.addEventListener("table:updated", start);
start();
