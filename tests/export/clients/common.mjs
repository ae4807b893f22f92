// @ts-check
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

/** @typedef {{id: string, count: number, edges: string, pictures: {png: string}}} Tile */
/** @typedef {{width: number, height: number, data: Uint8Array}} Bitmap */

/** Loads a package that `.ci/export.sh` installed. Only `require` follows `NODE_PATH`. */
export const load = createRequire(import.meta.url);

/** @param {string[]} path */
export function readJson(...path) {
  return JSON.parse(readFileSync(join(...path), "utf8"));
}

/**
 * @param {string[]} path
 * @returns {Bitmap}
 */
export function readPng(...path) {
  return load("pngjs").PNG.sync.read(readFileSync(join(...path)));
}
