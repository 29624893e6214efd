// Finding and making elements, with their types checked.

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

/**
 * @template {Element} T
 * @typedef {{ new (): T }} Kind
 */

/**
 * @template {Element} [T=HTMLElement]
 * @param {unknown} node
 * @param {Kind<T>} [kind]
 * @returns {T | null}
 */
export function ifKind(node, kind) {
  return node instanceof (kind ?? HTMLElement) ? /** @type {T} */ (node) : null;
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string | null} selector
 * @param {Kind<T>} [kind]
 */
export function find(root, selector, kind) {
  return ifKind(selector && root.querySelector(selector), kind);
}

/**
 * As `find`, for an element that the templates always write.
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {Kind<T>} [kind]
 */
export function need(root, selector, kind) {
  const found = find(root, selector, kind);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {Kind<T>} [kind]
 */
export function findAll(root, selector, kind) {
  return [...root.querySelectorAll(selector)].flatMap((each) => ifKind(each, kind) ?? []);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {EventTarget | null} target
 * @param {string} selector
 * @param {Kind<T>} [kind]
 */
export function closest(target, selector, kind) {
  return ifKind(ifKind(target, Element)?.closest(selector), kind);
}

/** @param {unknown} node */
export function asField(node) {
  return asTextField(node) ?? ifKind(node, HTMLSelectElement);
}

/** @param {unknown} node */
export function asTextField(node) {
  return ifKind(node, HTMLInputElement) ?? ifKind(node, HTMLTextAreaElement);
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export function fieldsIn(root, selector) {
  return findAll(root, selector).flatMap((each) => asField(each) ?? []);
}

/**
 * @param {Node} outer
 * @param {EventTarget | null} target
 */
export function holds(outer, target) {
  return target instanceof Node && outer.contains(target);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @template {Node} T
 * @param {T} node
 */
export function copyOf(node) {
  return /** @type {T} */ (node.cloneNode(true));
}

/**
 * Where the focus is among some elements, or -1.
 * @param {(Element | null)[]} stops
 */
export function focusAmong(stops) {
  return stops.indexOf(document.activeElement);
}

/** @param {KeyboardEvent | MouseEvent} event */
export function isModified(event) {
  return event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
}

// A wait, and then a request, of which only the latest counts.
export class Latest {
  timer = 0;
  request = new AbortController();

  /**
   * @param {number} delay
   * @param {() => unknown} action
   */
  after(delay, action) {
    this.stopWaiting();
    this.timer = setTimeout(action, delay);
  }

  stopWaiting() {
    clearTimeout(this.timer);
  }

  // The signal for a new request, which overtakes the last.
  signal() {
    this.request.abort();
    this.request = new AbortController();
    return this.request.signal;
  }

  cancel() {
    this.stopWaiting();
    this.request.abort();
  }
}
