// @ts-check
// Sides and features in words.

import { capitalised } from "./dom.js";

export const SIDES = ["N", "E", "S", "W"];
const HALVES = ["NNW", "NNE", "ENE", "ESE", "SSE", "SSW", "WSW", "WNW"];
const SIDE_WORDS = ["north", "east", "south", "west"];
const PLACES = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

/**
 * Sides or half-sides after some quarter turns clockwise.
 * @param {string[]} sides
 * @param {number} quarters
 */
export function turned(sides, quarters) {
  const ring = SIDES.includes(sides[0]) ? SIDES : HALVES;
  const steps = (quarters * ring.length) / 4;
  const indexes = sides.map((side) => (ring.indexOf(side) + steps) % ring.length);
  return indexes.sort().map((index) => ring[index]);
}

/** @param {string[]} sides */
export function sideWords(sides) {
  return new Intl.ListFormat("en-GB").format(sides.map((side) => SIDE_WORDS[SIDES.indexOf(side)]));
}

/**
 * Roughly where a field lies, or "" for one that is spread all round.
 * @param {string[]} halves
 */
function whereabouts(halves) {
  if (halves.length === 0) return "in the middle";
  const angles = halves.map((half) => ((HALVES.indexOf(half) - 0.5) * Math.PI) / 4);
  const east = angles.reduce((sum, angle) => sum + Math.sin(angle), 0);
  const north = angles.reduce((sum, angle) => sum + Math.cos(angle), 0);
  if (Math.hypot(east, north) < 0.1) return "";
  const eighths = (Math.atan2(east, north) * 4) / Math.PI;
  // A lone half-side lies midway between a side and a corner, and is named after the corner.
  const isMidway = Math.abs(Math.abs(eighths % 1) - 0.5) < 0.01;
  const place = isMidway ? 2 * Math.floor(eighths / 2) + 1 : Math.round(eighths);
  return PLACES[(place + 8) % 8];
}

/**
 * "City, north and east".
 * @param {string} kind
 * @param {string[]} sides
 */
export function featureName(kind, sides) {
  const where = kind === "field" ? whereabouts(sides) : sideWords(sides);
  return capitalised(where ? `${kind}, ${where}` : kind);
}
