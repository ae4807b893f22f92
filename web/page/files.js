// Files from the person, and files for them.

import { icon } from "./controls.js";
import { h, inputOf } from "./dom.js";
import { askLong, say, state } from "./state.js";

/** @import {Icon} from "./controls.js" */
/** @import {Props, Sketch} from "./dom.js" */
/** @import {NamedBytes} from "./types.js" */
/** @typedef {[path: string, file: File]} Given */

/** @type {(label: string, take: (given: Given[]) => unknown, props?: Props, name?: Icon) => Sketch} */
export function fileButton(label, take, props = {}, name = undefined) {
  const onchange = (/** @type {Event} */ event) => {
    const input = inputOf(event);
    const given = [...(input.files ?? [])].map((file) => /** @type {Given} */ ([file.webkitRelativePath || file.name, file]));
    input.value = "";
    if (given.length) take(given);
  };
  return h("label.button", { key: label }, name && icon(name), label, h("input.unseen", { type: "file", onchange, ...props }));
}

/** @type {(take: (given: Given[]) => unknown) => (event: DragEvent) => void} */
export const onDrop = (take) => (event) => {
  if (!event.dataTransfer?.types.includes("Files") || event.defaultPrevented) return;
  event.preventDefault();
  const items = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  gather(items).then((given) => given.length && take(given), cannotRead);
};

const cannotRead = () => say("The browser could not read that. Is it still there, and not open in another program?", true);

/**
 * Goes into folders, but not much past the number of files that a set may have.
 * @param {(FileSystemEntry | File | null)[]} items
 */
async function gather(items) {
  /** @type {Given[]} */
  const given = [];
  for (const item of items) {
    if (!item || given.length > state.catalogue.most_files) continue;
    if (item instanceof File) {
      given.push([item.name, item]);
    } else if (item.isFile) {
      given.push([item.fullPath.slice(1), await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (item).file(...ends))]);
    } else if (!item.name.startsWith(".")) {
      const reader = /** @type {FileSystemDirectoryEntry} */ (item).createReader();
      /** @type {() => Promise<FileSystemEntry[]>} */
      const more = () => new Promise((...ends) => reader.readEntries(...ends));
      for (let entries = await more(); entries.length; entries = await more()) items.push(...entries);
    }
  }
  return given;
}

/** @type {(given: Given[]) => Promise<NamedBytes[] | undefined>} Says why, if they cannot be had. */
export async function contents(given) {
  const { most_bytes, most_files } = state.catalogue;
  if (given.length > most_files || given.reduce((sum, [, file]) => sum + file.size, 0) > most_bytes) {
    say(`That is more than a set may hold: ${most_bytes / 2 ** 20} MiB, in ${most_files} files. Leave out what it does not use.`, true);
    return;
  }
  /** @type {(one: Given) => Promise<NamedBytes>} */
  const read = async ([path, file]) => [path, new Uint8Array(await file.arrayBuffer())];
  return Promise.all(given.map(read)).catch(() => void cannotRead());
}

/** @type {(title: string, what: Record<string, unknown>) => Promise<void>} */
export async function download(title, what) {
  const answer = await askLong(title, { ask: "download", ...what });
  if (!answer) return;
  const [name, bytes] = answer.files[0];
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([bytes])), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  say([`${name} is in your downloads.`, answer.notice].filter(Boolean).join("\n"));
}
