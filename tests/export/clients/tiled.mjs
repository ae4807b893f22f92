// @ts-check
// Holds what Tiled wrote and drew against the JSON export, since Tiled exits 0 on broken files.
// usage: tiled.mjs JSON_EXPORT TILED_EXPORT
import assert from "node:assert/strict";
import { argv, stdout } from "node:process";

import { readJson, readPng } from "./common.mjs";

/** @typedef {import("./common.mjs").Bitmap} Bitmap */

const EDGES = { C: "city", R: "road", F: "field", W: "river" };
/** A cell's top four bits, for each clockwise quarter turn. */
const TURNS = [0x0, 0xa, 0xc, 0x6];

const [reference, folder] = argv.slice(2);
/** @type {import("./common.mjs").Tile[]} */
const tiles = readJson(reference, "tileset.json").tiles;
const tileset = readJson(folder, "tileset.json");
const [wang] = tileset.wangsets;
assert.equal(wang.type, "edge");
assert.equal(wang.wangtiles.length, tiles.length);
for (const [index, tile] of tiles.entries()) {
  const { tileid, wangid } = wang.wangtiles[index];
  const sides = [0, 2, 4, 6].map((place) => wang.colors[wangid[place] - 1].name);
  const expected = [...tile.edges].map((letter) => Reflect.get(EDGES, letter));
  assert.deepEqual([tileid, sides], [index, expected], tile.id);
  assert.deepEqual(tileset.tiles[index].properties, [
    { name: "count", type: "int", value: tile.count },
    { name: "edges", type: "string", value: tile.edges },
    { name: "tile", type: "string", value: tile.id },
  ]);
}

/**
 * The most that a channel differs between a square of the map and a tile's own picture.
 * @param {Bitmap} drawn
 * @param {number[]} square
 * @param {Bitmap} picture
 * @param {number} turns
 */
function difference(drawn, [column, row], picture, turns) {
  const side = picture.width;
  let most = 0;
  for (let pixel = 0; pixel < side * side; pixel++) {
    let [x, y] = [pixel % side, Math.floor(pixel / side)];
    for (let turn = 0; turn < turns; turn++) [x, y] = [side - 1 - y, x];
    const start = ((row * side + y) * drawn.width + column * side + x) * 4;
    for (let channel = 0; channel < 4; channel++) {
      most = Math.max(most, Math.abs(drawn.data[start + channel] - picture.data[pixel * 4 + channel]));
    }
  }
  return most;
}

const map = readJson(folder, "sample.json");
const drawn = readPng(folder, "sample.png");
/** @type {Map<string, string>} */
const edgesAt = new Map();
const laid = new Set();
for (const [cell, number] of map.layers[0].data.entries()) {
  if (number === 0) continue;
  const [tile, turns] = [tiles[(number & 0xfffffff) - 1], TURNS.indexOf(number >>> 28)];
  const [x, y] = [cell % map.width, Math.floor(cell / map.width)];
  assert.equal(difference(drawn, [x, y], readPng(reference, tile.pictures.png), turns), 0, tile.id);
  const edges = tile.edges.slice(4 - turns) + tile.edges.slice(0, 4 - turns);
  assert.equal(edgesAt.get(`${x} ${y - 1}`)?.[2] ?? edges[0], edges[0], `north of ${x} ${y}`);
  assert.equal(edgesAt.get(`${x - 1} ${y}`)?.[1] ?? edges[3], edges[3], `west of ${x} ${y}`);
  edgesAt.set(`${x} ${y}`, edges);
  laid.add(tile);
}
assert.equal(laid.size, tiles.length);
stdout.write(`Tiled: ${tiles.length} Wang tiles, and ${edgesAt.size} squares drawn exactly\n`);
