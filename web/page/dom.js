// The page is described anew after every event, and the document is brought into line with that.
// Text only ever becomes text nodes, so nothing that a set says can become markup.

/**
 * `key` tells siblings apart, `mounted` is called once, `style` holds CSS properties, and `on…` are
 * handlers. The rest are attributes, but for those in `LIVE`.
 * @typedef {Record<string, any>} Props
 */
/** @typedef {{spec: string, props: Props, children: Sketch[], node?: Element | Text}} Sketch */
/** @typedef {Sketch | string | number | false | null | undefined} Child */

const SVG_TAGS = new Set(["svg", "path", "circle", "g"]);
/** These are the element's state, which the person changes too. */
const LIVE = new Set(["value", "checked"]);
const UNWRITTEN = new Set(["key", "mounted", "class", "style", ...LIVE]);

/** @type {{root: Element, describe: () => Child[], shown: Sketch[]} | undefined} */
let page;
let isDue = false;

/**
 * @param {string} spec A tag and its classes: "p.note".
 * @param {Props} props
 * @param {(Child | Child[])[]} children
 * @returns {Sketch}
 */
export function h(spec, props = {}, ...children) {
  return { spec, props, children: sketches(children.flat()) };
}

/** @type {(children: Child[]) => Sketch[]} */
const sketches = (children) =>
  children
    .filter((child) => child || child === 0)
    .map((child) => (child && typeof child === "object" ? child : { spec: "", props: { text: String(child) }, children: [] }));

/** @type {(root: Element, describe: () => Child[]) => void} */
export function mount(root, describe) {
  root.replaceChildren();
  page = { root, describe, shown: [] };
  redraw();
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    if (!page) return;
    const [old, next] = [page.shown, sketches(page.describe())];
    page.shown = next;
    arrange(page.root, old, next);
  });
}

/** @type {(parent: Element, old: Sketch[], next: Sketch[]) => void} */
function arrange(parent, old, next) {
  const identity = (/** @type {Sketch} */ sketch) => `${sketch.spec} ${sketch.props.key ?? ""}`;
  /** @type {Map<string, Sketch[]>} */
  const spare = new Map();
  for (const sketch of old.toReversed()) {
    const alike = spare.get(identity(sketch)) ?? [];
    alike.push(sketch);
    spare.set(identity(sketch), alike);
  }
  const before = next.map((sketch) => spare.get(identity(sketch))?.pop());
  for (const gone of [...spare.values()].flat()) gone.node?.remove();
  /** @type {Element | Text | undefined} */
  let last;
  next.forEach((sketch, index) => {
    const node = update(before[index], sketch);
    if (!last && parent.firstChild !== node) parent.prepend(node);
    else if (last && last.nextSibling !== node) last.after(node);
    last = node;
  });
}

/** @type {(old: Sketch | undefined, next: Sketch) => Element | Text} */
function update(old, next) {
  const [tag, ...classes] = next.spec.split(".");
  const node = (next.node = old?.node ?? create(tag));
  const [was, props] = [old?.props ?? {}, next.props];
  if (node instanceof Text) {
    if (was.text !== props.text) node.data = props.text;
    return node;
  }
  if (!old || was.class !== props.class) write(node, "class", [...classes, props.class].filter(Boolean).join(" ") || null);
  for (const name of Object.keys({ ...was, ...props })) {
    if (name.startsWith("on")) Reflect.set(node, name, props[name] && thenRedraw(props[name]));
    else if (was[name] !== props[name] && !UNWRITTEN.has(name)) write(node, name, props[name]);
  }
  for (const name of Object.keys({ ...was.style, ...props.style })) {
    const value = props.style?.[name] ?? null;
    if (was.style?.[name] !== value) /** @type {HTMLElement} */ (node).style.setProperty(name, value);
  }
  if (old?.children.length || next.children.length) arrange(node, old?.children ?? [], next.children);
  // What is being typed is left alone, until the value itself changes.
  const isTyping = node === document.activeElement && node.matches("textarea, input:not([type=checkbox], [type=range])");
  for (const name of LIVE) {
    const isDue = name in props && Reflect.get(node, name) !== props[name];
    if (isDue && !(isTyping && was[name] === props[name])) Reflect.set(node, name, props[name]);
  }
  if (!old && props.mounted) queueMicrotask(() => props.mounted(node));
  return node;
}

/** @param {string} tag */
function create(tag) {
  if (!tag) return new Text();
  return SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
}

/** @type {(node: Element, name: string, value: unknown) => void} */
function write(node, name, value) {
  const isWord = name.startsWith("aria-");
  if (value === null || value === undefined || (value === false && !isWord)) node.removeAttribute(name);
  else node.setAttribute(name, value === true && !isWord ? "" : String(value));
}

/** @type {(handler: (event: Event) => unknown) => (event: Event) => void} */
const thenRedraw = (handler) => (event) => {
  const outcome = handler(event);
  redraw();
  if (outcome instanceof Promise) void outcome.finally(redraw);
};

/** @param {Event} event */
export const inputOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);
