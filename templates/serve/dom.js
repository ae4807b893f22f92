// @ts-check
// Small helpers. Text reaches the page only as text nodes, so an author's words are never markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 * @returns {NoInfer<HTMLElementTagNameMap[Tag]>}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * A message with its `quoted` parts as code.
 * @param {string} message
 */
export function withCode(message) {
  const parts = capitalised(message).split("`");
  return parts.map((part, index) => (index % 2 ? make("code", {}, part) : part));
}

/**
 * @param {string} address
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function fetchJson(address, options) {
  const reply = await fetch(address, options);
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

/**
 * Shows one view for each item. A view lasts as long as the page, so that a tile keeps its
 * rotation and an example its turn, even through a save that drops it for a moment.
 * @template {{ id: string }} Item
 * @param {HTMLElement} parent
 * @param {() => { element: HTMLElement, show: (item: Item) => void }} makeView
 * @returns {(items: Item[]) => void}
 */
export function keyedList(parent, makeView) {
  /** @type {Map<string, ReturnType<typeof makeView>>} */
  const views = new Map();
  return (items) => {
    const elements = items.map((item) => {
      const view = views.get(item.id) ?? makeView();
      views.set(item.id, view);
      view.show(item);
      return view.element;
    });
    /** @type {Set<Element>} */
    const wanted = new Set(elements);
    [...parent.children].filter((child) => !wanted.has(child)).forEach((child) => child.remove());
    // Moving an element would take the keyboard's focus from it, so those in place stay.
    elements.forEach((element, index) => {
      const present = parent.children[index] ?? null;
      if (present !== element) parent.insertBefore(element, present);
    });
  };
}
