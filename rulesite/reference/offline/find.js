// Find and jump. It reads the book from the page itself, so the file holds the text only once.
(() => {
  "use strict";

  const PAGE = 30;
  const MOST_WORDS = 16;
  const LEAD_IN = 40;
  const EXCERPT = 180;
  const SLIP_LENGTHS = [4, 7]; // A word may have one slip for each of these that it reaches.
  const WORD = /[\p{L}\p{N}\p{M}]+(?:['’‘`´]\p{L}+)*(?:[.-]\p{N}[\p{L}\p{N}]*)*/gu;
  const APOSTROPHE = /['’‘`´]/g;

  /** @typedef {ReturnType<typeof read>} Passage */
  /** @typedef {{ hits: Passage[], words: string[], says: string, exact?: boolean }} Found */

  const form = /** @type {HTMLFormElement} */ (document.getElementById("_find"));
  const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const panel = /** @type {HTMLElement} */ (document.getElementById("_found"));
  const [status, list, more] = /** @type {HTMLCollectionOf<HTMLElement>} */ (panel.children);

  // Reading the book

  /** @param {string} text */
  const fold = (text) =>
    text.replace(APOSTROPHE, "").normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  /**
   * @param {string} text
   * @returns {string[]}
   */
  const wordsOf = (text) => fold(text).match(WORD) ?? [];
  /**
   * With a space before each word, `includes` can ask for the start of one.
   * @param {string} text
   */
  const spaced = (text) => ` ${wordsOf(text).join(" ")} `;

  /** @type {Map<string, Passage> | undefined} */
  let passages;

  function book() {
    passages ??= new Map([...document.querySelectorAll(".passage")].map((e) => [e.id, read(e)]));
    return passages;
  }

  /** @param {Element} element */
  function read(element) {
    const title = element.querySelector(".title")?.textContent ?? "";
    const wordings = [...element.querySelectorAll(".wording")].map(readWording);
    const heading = spaced(title);
    const words = heading + wordings.map((wording) => wording.words).join("");
    const changed = Boolean(element.querySelector(".warning"));
    const isNumbered = /^\d/.test(element.id) || Boolean(element.querySelector(".head .number"));
    return { id: element.id, isNumbered, title, wordings, heading, words, changed };
  }

  /** @param {Element} element */
  function readWording(element) {
    const text = element.textContent.replace(/\s+/g, " ").trim();
    const layer = element.closest(".under")?.querySelector(".layer")?.textContent;
    return { text, layer, words: spaced(text) };
  }

  // Going to a citation. These follow rules_text/citations.py and `Book.find`, name for name.

  /** @param {string} text */
  const slug = (text) => (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-");
  /** @param {string} name */
  const cardId = (name) => slug(name.replace(APOSTROPHE, ""));
  /** @param {string} citation */
  const holder = (citation) => citation.split("(")[0];
  /** @type {Map<string, string>} */
  const cardNames = new Map(Object.entries(JSON.parse(form.dataset.cards ?? "{}")));

  /** @param {string} typed */
  function normalise(typed) {
    const text = typed
      .trim()
      .toLowerCase()
      .replace(/^(?:rules?|cr|section|chapter|§+)\s*(?=\d)/, "");
    const [rule, ...inside] = text.split("(");
    const id = rule.trim().replace(/\.+$/, "");
    const entry = slug(inside.join(" "));
    return entry ? `${id}(${entry})` : id;
  }

  /** @param {string} rule */
  function spelling(rule) {
    if (!/^\d+(?:[-–‑.]\d+|\.?[a-z]{1,2}(?![a-z]))*$/.test(rule)) return rule;
    return (rule.match(/\d+|[a-z]+/g) ?? []).map((part) => part.replace(/^0+(?=.)/, "")).join(".");
  }

  /** @type {Map<string, string> | undefined} */
  let spellings;

  function bySpelling() {
    spellings ??= new Map(
      [...book().keys()].filter((id) => /^\d[^(]*$/.test(id)).map((id) => [spelling(id), id]),
    );
    return spellings;
  }

  /** @param {string} citation */
  function lookUp(citation) {
    const rule = holder(citation);
    const known = bySpelling().get(spelling(rule)) ?? cardNames.get(cardId(rule)) ?? rule;
    const respelt = known + citation.slice(rule.length);
    return cited(citation) ?? cited(respelt) ?? cited(otherForm(respelt));
  }

  /** @param {string} citation */
  function otherForm(citation) {
    const [rule, inside] = citation.replace(/\)$/, "").split("(");
    return inside
      ? `${rule}.${inside.replaceAll("-", ".")}`
      : rule.replace(/^(.*\..*)\.(\d+)$/, "$1($2)");
  }

  /** @param {string} id */
  function cited(id) {
    const element = document.getElementById(id);
    const passage = book().get(element?.closest(".passage")?.id ?? "");
    if (!element || !passage || passage.id === id) return passage;
    return { ...passage, id, wordings: [readWording(element)] };
  }

  /**
   * @param {string} id
   * @returns {Passage | undefined}
   */
  function above(id) {
    const parent = id.replace(/\(.*|[.\-–‑]?(?:\d+|[a-z]+|.)$/s, "");
    return parent ? (lookUp(parent) ?? above(parent)) : undefined;
  }

  // Finding words

  /**
   * @param {string} text
   * @param {string} word
   */
  const has = (text, word) => text.includes(` ${word}`);

  /** @param {string[]} words */
  function matching(words) {
    const phrase = words.join(" ");
    /** @param {string} text */
    const share = (text) => words.filter((word) => has(text, word)).length / words.length;
    /**
     * A passage of that very name first; then titles, then the words whole and side by side.
     * @param {Passage} passage
     */
    const score = (passage) =>
      (passage.heading === ` ${phrase} ` ? 8 : 0) +
      4 * share(passage.heading) +
      (has(passage.words, `${phrase} `) ? 2 : 0) +
      (has(passage.words, phrase) ? 1 : 0);
    return [...book().values()]
      .filter((passage) => words.every((word) => has(passage.words, word)))
      .map((passage) => ({ passage, points: score(passage) }))
      .sort((a, b) => b.points - a.points)
      .map(({ passage }) => passage);
  }

  // Names that are run together or misspelt, with the slips that the site's search allows.

  /**
   * @param {string} one
   * @param {string} other
   */
  function slips(one, other) {
    const rows = [[...Array(other.length + 1).keys()]];
    for (let i = 1; i <= one.length; i++) {
      rows[i] = [i];
      for (let j = 1; j <= other.length; j++) {
        const swapped = one[i - 1] === other[j - 2] && one[i - 2] === other[j - 1];
        rows[i][j] = Math.min(
          rows[i - 1][j] + 1,
          rows[i][j - 1] + 1,
          rows[i - 1][j - 1] + (one[i - 1] === other[j - 1] ? 0 : 1),
          swapped ? rows[i - 2][j - 2] + 1 : Infinity,
        );
      }
    }
    return rows[one.length][other.length];
  }

  /**
   * @param {string} typed
   * @param {string} word
   */
  function isNear(typed, word) {
    const allowed = SLIP_LENGTHS.filter((length) => typed.length >= length).length;
    return Math.abs(typed.length - word.length) <= allowed && slips(typed, word) <= allowed;
  }

  /** @param {string[]} words */
  function nearlyNamed(words) {
    /** @param {string} heading */
    const isNamed = (heading) => {
      const own = heading.trim().split(" ");
      const runs = own.flatMap((_, from) =>
        own.slice(from).map((_, n) => own.slice(from, from + n + 1).join("")),
      );
      return (
        words.every((typed) => own.some((word) => word.startsWith(typed) || isNear(typed, word))) ||
        runs.some((run) => isNear(words.join(""), run))
      );
    };
    return [...book().values()].filter((passage) => passage.title && isNamed(passage.heading));
  }

  /**
   * Only an `exact` answer opens on Enter: a stand-in for a missing rule must not pass for it.
   * @param {string} typed
   * @returns {Found}
   */
  function answer(typed) {
    const id = normalise(typed);
    const place = lookUp(id);
    const words = wordsOf(typed).slice(0, MOST_WORDS);
    if (place) {
      // A name may be a game's word too.
      const isName = !/^\d|\(/.test(place.id);
      const others = isName ? matching(words).filter((each) => each !== place) : [];
      const says = `Go to ${(isName && place.title) || place.id}`;
      return { hits: [place, ...others], words: others.length ? words : [], exact: true, says };
    }
    if (/^\d+(?:[.\-–‑(]\S*|[a-z])$/.test(id)) {
      const hits = [above(id)].flatMap((hit) => hit ?? []);
      const says = `There is no rule ${id}.${hits.length ? " The nearest above it:" : ""}`;
      return { hits, words: [], says };
    }
    const hits = words.length ? matching(words) : [];
    if (hits.length)
      return { hits, words, says: hits.length === 1 ? "1 match" : `${hits.length} matches` };
    const near = words.length ? nearlyNamed(words) : [];
    const advice = near.length ? "These names are near:" : "Try fewer, or the book’s own.";
    return { hits: near, words: [], says: `Nothing has all those words. ${advice}` };
  }

  // Showing hits. Text only ever goes in as text nodes.

  /**
   * @param {string} tag
   * @param {(Node | string)[]} children
   */
  function make(tag, ...children) {
    const element = document.createElement(tag);
    element.append(...children);
    return element;
  }

  /**
   * @param {string} text
   * @param {string[]} words
   */
  const matchesIn = (text, words) =>
    [...text.matchAll(WORD)].filter(([found]) =>
      words.some((word) => fold(found).startsWith(word)),
    );

  /**
   * @param {string} text
   * @param {string[]} words
   */
  function marked(text, words) {
    const pieces = [];
    let done = 0;
    for (const match of matchesIn(text, words)) {
      pieces.push(text.slice(done, match.index), make("mark", match[0]));
      done = match.index + match[0].length;
    }
    return [...pieces, text.slice(done)];
  }

  /**
   * @param {string} text
   * @param {string[]} words
   */
  function excerpt(text, words) {
    const first = matchesIn(text, words)[0]?.index ?? 0;
    const start = first < EXCERPT / 2 ? 0 : text.lastIndexOf(" ", first - LEAD_IN) + 1;
    const end = text.indexOf(" ", start + EXCERPT);
    return (start ? "… " : "") + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`);
  }

  /**
   * @param {Passage} hit
   * @param {string[]} words
   */
  function row(hit, words) {
    const number = make("span", hit.isNumbered ? `${hit.id} ` : "");
    number.className = "number";
    const link = make("a", make("strong", number, ...marked(hit.title, words)));
    link.setAttribute("href", `#${encodeURIComponent(hit.id)}`);
    if (hit.changed) link.append(make("em", "Changed in this edition"));
    const wording =
      hit.wordings.find((each) => words.every((word) => has(each.words + hit.heading, word))) ??
      hit.wordings[0];
    if (wording?.layer) link.append(make("small", wording.layer));
    if (wording) link.append(make("span", ...marked(excerpt(wording.text, words), words)));
    return make("li", link);
  }

  /** @type {Found} */
  let found = { hits: [], words: [], says: "" };

  function showMore() {
    const shown = list.children.length;
    list.append(...found.hits.slice(shown, shown + PAGE).map((hit) => row(hit, found.words)));
    more.hidden = list.children.length === found.hits.length;
  }

  function find() {
    const typed = input.value.slice(0, 200).trim();
    found = answer(typed);
    panel.hidden = !typed;
    document.body.classList.toggle("finding", !panel.hidden);
    status.textContent = found.says;
    list.replaceChildren();
    showMore();
    panel.scrollTop = 0;
  }

  function close() {
    panel.hidden = true;
    document.body.classList.remove("finding");
    input.blur();
  }

  /** @param {number} by */
  function moveFocus(by) {
    const stops = [input, ...list.querySelectorAll("a")];
    stops[stops.findIndex((stop) => stop.matches(":focus")) + by]?.focus();
  }

  input.addEventListener("input", find);
  input.addEventListener("focus", () => {
    input.select();
    if (panel.hidden) find();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const first = list.querySelector("a");
    if (found.exact) first?.click();
    else first?.focus(); // This puts a phone's keyboard away.
  });
  more.addEventListener("click", () => {
    const next = list.children.length;
    showMore();
    list.children[next].querySelector("a")?.focus();
  });
  document.querySelector("header")?.addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.closest("a")) close();
  });
  addEventListener("hashchange", () => document.activeElement === input || close());
  addEventListener("keydown", (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.key === "/" && event.target !== input) input.focus();
    else if (event.key === "Escape" && !panel.hidden) close();
    else if (by && !panel.hidden) moveFocus(by);
    else return;
    event.preventDefault();
  });
  form.hidden = false;
})();
