// The state as the end of the page's address, such as #view=play&rows=5&cols=5&game=a1.b3

import { isOnBoard } from "./squares.js";
import { DEFAULTS, firstTool } from "./state.js";

/** @import { State } from "./state.js" */

/**
 * A reader turns the text of one field into its value, or returns undefined if the text is damaged.
 * @typedef {(text: string, state: State, field: string) => unknown} Reader
 */

/** @type {(least: number, most: number) => Reader} */
const number = (least, most) => (text) =>
  /^\d+$/.test(text) && least <= +text && +text <= most ? +text : undefined;

/** @type {Reader} */
const flag = (text) => (text === "true" ? true : undefined);

/**
 * The choices are those of the field's control.
 * @type {Reader}
 */
function choice(text, _, field) {
  const options = document.querySelectorAll(`[name=${field}] option, input[name=${field}]`);
  return [...options].some((option) => option.getAttribute("value") === text) ? text : undefined;
}

/** @type {Reader} */
const square = (text, state) =>
  isOnBoard(state, text) && !state.holes.includes(text) ? text : undefined;

/**
 * A step and its square, as in "15c6".
 * @type {Reader}
 */
function step(text, state, field) {
  const [, digits = "", name = ""] = /^(\d+)(.*)$/.exec(text) ?? [];
  const size = state.rows * state.cols - state.holes.length;
  const pair = [number(1, size)(digits, state, field), square(name, state, field)];
  return pair.every(Boolean) ? pair : undefined;
}

/**
 * A list in which no step and no square comes twice, or is in the `other` field too.
 * @type {(read: Reader, other?: "game" | "clues") => Reader}
 */
const listOf = (read, other) => (text, state, field) => {
  const items = text.split(".").map((item) => read(item, state, field));
  const parts = [items, other ? state[other] : []].flat(2);
  return parts.every(Boolean) && new Set(parts).size === parts.length ? items : undefined;
};

/**
 * The board comes before the squares that must be on it.
 * @type {Record<string, Reader>}
 */
const READERS = {
  view: choice,
  rows: number(1, 100),
  cols: number(1, 100),
  holes: listOf(square),
  piece: choice,
  closed: flag,
  start: square,
  end: square,
  seed: number(0, 1e9),
  symmetry: choice,
  straight: flag,
  longest: flag,
  numbers: flag,
  guide: flag,
  game: listOf(square),
  undone: listOf(square, "game"),
  difficulty: choice,
  step: number(1, 1e4),
  clues: listOf(step),
  filled: listOf(step, "clues"),
  from: square,
  to: square,
  algorithm: choice,
};

/**
 * Write the fields that differ from their defaults.
 * @param {State} state
 */
export function toLink(state) {
  const text = (/** @type {unknown} */ value) =>
    Array.isArray(value) ? value.join(".").replaceAll(",", "") : String(value);
  const fields = /** @type {(keyof State)[]} */ (Object.keys(READERS));
  return (
    "#" +
    fields
      .filter((field) => text(state[field]) !== text(DEFAULTS[field]))
      .map((field) => `${field}=${text(state[field])}`)
      .join("&")
  );
}

/**
 * Write the state in the page's address, and tell whether that worked. A browser allows only so
 * many changes in ten seconds, and a long drag makes more. Some then throw, and some do nothing.
 * @param {"replaceState" | "pushState"} method
 * @param {State} state
 */
export function setAddress(method, state) {
  const link = toLink(state);
  try {
    history[method](null, "", link);
  } catch {
    return false;
  }
  return location.href.endsWith(link);
}

/**
 * Read all that can be read, and name the fields that are damaged.
 * @param {string} link
 */
export function fromLink(link) {
  const texts = new URLSearchParams(link.slice(1));
  const state = { ...DEFAULTS };
  const damaged = [...texts.keys()].filter((field) => !Object.hasOwn(READERS, field));
  for (const [field, read] of Object.entries(READERS)) {
    const text = texts.get(field);
    if (text === null) continue;
    const value = read(text, state, field);
    if (value === undefined) damaged.push(field);
    else Object.assign(state, { [field]: value });
  }
  state.tool = firstTool(state.view);
  return { state, damaged };
}
