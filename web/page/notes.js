// Small things that outlast a reload, such as the game on the table. The set itself is never here,
// so a browser that refuses them loses nothing that matters.

/** @typedef {"tab" | "browser"} Span */

/** @type {Map<string, unknown>} */
const known = new Map();

/** @param {Span} span */
const storage = (span) => (span === "tab" ? sessionStorage : localStorage);

/** @type {<T>(span: Span, name: string, otherwise: T) => T} */
export function recall(span, name, otherwise) {
  if (!known.has(name)) {
    try {
      known.set(name, JSON.parse(storage(span).getItem(`bastide ${name}`) ?? "null"));
    } catch {
      known.set(name, null);
    }
  }
  return /** @type {typeof otherwise} */ (known.get(name) ?? otherwise);
}

/** @type {(span: Span, name: string, value: unknown) => void} */
export function note(span, name, value) {
  known.set(name, value);
  try {
    // An older value must not stand in for one that does not fit.
    storage(span).removeItem(`bastide ${name}`);
    if (value !== null) storage(span).setItem(`bastide ${name}`, JSON.stringify(value));
  } catch {
    // It lasts until the page is closed.
  }
}
