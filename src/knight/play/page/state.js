// The state: all that a person has chosen or played. Everything on the page follows from it.

import { isOnBoard } from "./squares.js";

/** @typedef {[step: number, square: string][]} Steps */
/** @typedef {typeof DEFAULTS} State */
/** @typedef {Partial<State>} Changes */

export const DEFAULTS = {
  view: "solve",
  // The board and the piece, which all views share
  rows: 8,
  cols: 8,
  holes: /** @type {string[]} */ ([]),
  piece: "knight",
  closed: false,
  // Solve
  start: "",
  end: "",
  seed: 0,
  symmetry: "",
  straight: false,
  longest: false,
  numbers: false,
  // Play. `undone` has the moves that Redo would make, in order.
  game: /** @type {string[]} */ ([]),
  undone: /** @type {string[]} */ ([]),
  guide: false,
  // Puzzle. `step` is the number to write next, or 0 for the first that is missing.
  difficulty: "easy",
  clues: /** @type {Steps} */ ([]),
  filled: /** @type {Steps} */ ([]),
  step: 0,
  // Paths
  from: "",
  to: "",
  // Compare
  algorithm: "plain-dfs",
  // The rest is not kept in the address. A `request`, such as "hint", lasts until the next change.
  tool: "start",
  zoom: false,
  request: "",
};

export const NO_GAME = { game: [], undone: [] };
export const NO_PUZZLE = { clues: [], filled: [], step: 0 };

/**
 * Return the state after some changes, without whatever they have made meaningless.
 * @param {State} old
 * @param {Changes} changes
 */
export function changed(old, changes) {
  const state = { ...old, request: "", ...changes };
  const differs = (/** @type {(keyof State)[]} */ ...fields) =>
    fields.some((field) => String(state[field]) !== String(old[field]));

  if (differs("rows", "cols", "holes", "piece")) {
    Object.assign(state, NO_GAME, NO_PUZZLE);
    state.holes = state.holes.filter((square) => isOnBoard(state, square));
    for (const field of /** @type {const} */ (["start", "end", "from", "to"])) {
      if (!isOnBoard(state, state[field]) || state.holes.includes(state[field])) state[field] = "";
    }
  }
  if (differs("closed", "difficulty")) Object.assign(state, NO_PUZZLE);
  if (differs("symmetry", "straight", "seed")) state.longest = false;
  state.step = Math.min(state.step, state.rows * state.cols - state.holes.length);
  if (differs("view")) state.tool = firstTool(state.view);
  return state;
}

/** @param {string} view */
export const firstTool = (view) => (view === "paths" ? "end" : "start");

/**
 * Tell whether a change throws away a person's work.
 * @param {State} old
 * @param {State} state
 */
export function losesWork(old, state) {
  const played = (/** @type {State} */ { game, undone }) => game.length + undone.length;
  return (
    (played(old) > 0 && played(state) === 0) ||
    (old.clues.length > 0 && state.clues.length === 0) ||
    old.holes.length > state.holes.length + 1
  );
}
