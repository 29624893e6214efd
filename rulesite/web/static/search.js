// Results as you type: in the page on the search page, and under the box elsewhere.
// "/" goes to the box, the arrows move through the results, and Escape goes back.

import { announce } from "./announce.js";
import { closest, find, findAll, focusAmong, holds, Latest, make, need } from "./dom.js";

const PAUSE_MS = 120;
const CHOICES = ".hit :is(h2, h3) a, .rows a, .rulings a, .more";

const form = find(document, "form[data-results]", HTMLFormElement);
if (form) enhance(form, need(form, "[name=q]", HTMLInputElement), find(document, "#results"));

/**
 * @param {HTMLFormElement} form
 * @param {HTMLInputElement} box
 * @param {HTMLElement | null} page
 */
function enhance(form, box, page) {
  const results = page ?? dropDown(form, box);
  const search = new Latest();

  async function update() {
    const query = new URLSearchParams(
      [...new FormData(form)].map(([name, value]) => [name, String(value)]),
    );
    if (!page && !box.value.trim()) {
      results.hidden = true;
      results.replaceChildren();
      return;
    }
    const signal = search.signal();
    try {
      const response = await fetch(`${form.dataset.results}?${query}${page ? "" : "&brief"}`, {
        signal,
      });
      if (!response.ok) throw new Error(response.statusText);
      results.innerHTML = await response.text();
      if (page) history.replaceState(null, "", `${form.action}?${query}`);
    } catch {
      if (signal.aborted) return;
      // Older results must not stand under newer words.
      results.innerHTML = `<p class="notice warning results-title">The search got no answer. Press Enter to try again.</p>`;
    }
    results.hidden = false;
    results.scrollTop = 0;
    const said = results.querySelectorAll(".results-title, .notes li");
    announce([...said].map((line) => line.textContent).join(". "));
  }

  /** @param {number} by */
  function move(by) {
    if (results.hasChildNodes()) results.hidden = false;
    const stops = [box, ...findAll(results, CHOICES)];
    const next = Math.max(focusAmong(stops), 0) + by;
    stops[Math.max(0, Math.min(next, stops.length - 1))].focus();
  }

  box.addEventListener("input", () => {
    search.cancel();
    search.after(PAUSE_MS, update);
  });
  form.addEventListener("submit", () => search.cancel());

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const inResults = holds(results, target);
    if (key === "/" && !closest(target, "input, textarea, select")) {
      event.preventDefault();
      box.focus();
      box.select();
    } else if (target !== box && !inResults) {
      return;
    } else if (key === "ArrowDown" || key === "ArrowUp") {
      event.preventDefault();
      move(key === "ArrowDown" ? 1 : -1);
    } else if (key === "Escape" && (inResults || (!page && !results.hidden))) {
      event.preventDefault(); // It would empty the box as well.
      search.cancel();
      box.focus();
      results.hidden = !page;
    } else if (inResults && (key.length === 1 || key === "Backspace")) {
      box.focus(); // The key then lands in the box.
    }
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLInputElement} box
 */
function dropDown(form, box) {
  const results = make("div", { className: "drop-down", hidden: true });
  form.append(results);
  /** @param {Event} event */
  const dismiss = ({ target }) => {
    if (!closest(target, "form[data-results], .peek, .copy-field")) results.hidden = true;
  };
  document.addEventListener("pointerdown", dismiss);
  document.addEventListener("focusin", dismiss);
  box.addEventListener("click", () => {
    results.hidden = !results.hasChildNodes();
  });
  return results;
}
