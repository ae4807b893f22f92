// @ts-check
// usage: atlas.mjs JSON_EXPORT ATLAS_EXPORT PAGES
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { argv, stdout } from "node:process";

import { load, readJson, readPng } from "./common.mjs";

/** @typedef {{x: number, y: number, width: number, height: number, edges: string, count: number}} Frame */

// PixiJS looks at the browser while it loads.
if (!("navigator" in globalThis)) Object.assign(globalThis, { navigator: { userAgent: "" } });
const { Spritesheet, Texture, TextureSource } = load("pixi.js");
const phaser = dirname(load.resolve("phaser/package.json"));
const parseHash = load(join(phaser, "src/textures/parsers/JSONHash.js"));

/**
 * @param {object} atlas
 * @param {{width: number, height: number}} size
 * @returns {Promise<Map<string, Frame>>}
 */
async function byPixi(atlas, { width, height }) {
  const sheet = new Spritesheet(new Texture({ source: new TextureSource({ width, height }) }), atlas);
  const frames = new Map();
  for (const [name, { frame }] of Object.entries(await sheet.parse())) {
    const { edges, count } = sheet.data.frames[name];
    frames.set(name, { x: frame.x, y: frame.y, width: frame.width, height: frame.height, edges, count });
  }
  return frames;
}

/**
 * Phaser's own texture needs a renderer, so its parser fills a stand-in.
 * @param {object} atlas
 * @param {{width: number, height: number}} size
 * @returns {Map<string, Frame>}
 */
function byPhaser(atlas, size) {
  const added = new Map();
  /** @type {(name: string, source: number, ...area: number[]) => object} */
  const add = (name, _source, x, y, width, height) => added.set(name, { x, y, width, height }).get(name);
  parseHash({ source: [size], customData: {}, add }, 0, atlas);
  added.delete("__BASE");
  const frames = new Map();
  for (const [name, { x, y, width, height, customData }] of added) {
    frames.set(name, { x, y, width, height, edges: customData.edges, count: customData.count });
  }
  return frames;
}

const [reference, folder, pageCount] = argv.slice(2);
const pages = ["atlas.json", ...(readJson(folder, "atlas.json").meta.related_multi_packs ?? [])];
assert.equal(pages.length, Number(pageCount));
const found = [];
for (const page of pages) {
  const atlas = readJson(folder, page);
  const image = readPng(folder, atlas.meta.image);
  const frames = await byPixi(atlas, image);
  assert.deepEqual(byPhaser(atlas, image), frames);
  for (const [name, { x, y, width, height, edges, count }] of frames) {
    assert.ok(x > 0 && y > 0 && x + width < image.width && y + height < image.height, name);
    found.push([name, edges, count]);
  }
}
/** @type {{set: {id: string}, tiles: import("./common.mjs").Tile[]}} */
const { set, tiles } = readJson(reference, "tileset.json");
assert.deepEqual(
  found,
  tiles.map((tile) => [`${set.id}/${tile.id}`, tile.edges, tile.count]),
);
stdout.write(`PixiJS and Phaser: ${found.length} frames on ${pages.length} page(s)\n`);
