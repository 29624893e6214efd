// Results as you type: in the page on the search page, and under the box elsewhere.
// "/" goes to the box, the arrows move through the results, and Escape goes back.

import { announce } from "./announce.js";

const PAUSE_MS = 120;
const CHOICES = ".hit :is(h2, h3) a, .rows a, .rulings a, .more";

const form = document.querySelector("form[data-results]");
if (form) enhance(form, form.elements.q, document.getElementById("results"));

function enhance(form, box, page) {
  const results = page ?? dropDown(form, box);
  let timer, request;

  function cancel() {
    clearTimeout(timer);
    request?.abort();
  }

  async function update() {
    const query = new URLSearchParams(new FormData(form));
    if (!page && !box.value.trim()) {
      results.hidden = true;
      results.replaceChildren();
      return;
    }
    const { signal } = (request = new AbortController());
    try {
      const response = await fetch(`${form.dataset.results}?${query}${page ? "" : "&brief"}`, { signal });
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

  function move(by) {
    if (results.hasChildNodes()) results.hidden = false;
    const stops = [box, ...results.querySelectorAll(CHOICES)];
    const next = Math.max(stops.indexOf(document.activeElement), 0) + by;
    stops[Math.max(0, Math.min(next, stops.length - 1))].focus();
  }

  box.addEventListener("input", () => {
    cancel();
    timer = setTimeout(update, PAUSE_MS);
  });
  form.addEventListener("submit", cancel);

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const inResults = results.contains(target);
    if (key === "/" && !target.matches("input, textarea, select")) {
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
      cancel();
      box.focus();
      results.hidden = !page;
    } else if (inResults && (key.length === 1 || key === "Backspace")) {
      box.focus(); // The key then lands in the box.
    }
  });
}

function dropDown(form, box) {
  const results = document.createElement("div");
  results.className = "drop-down";
  results.hidden = true;
  form.append(results);
  const dismiss = ({ target }) => {
    if (!target.closest("form[data-results], .peek, .copy-field")) results.hidden = true;
  };
  document.addEventListener("pointerdown", dismiss);
  document.addEventListener("focusin", dismiss);
  box.addEventListener("click", () => (results.hidden = !results.hasChildNodes()));
  return results;
}
