// Solve: a tour of the board, or the reason why there is none.

import { freeSquares } from "../squares.js";
import { counted, endMarks, impossible, sizeOf } from "./view.js";

/** @import { State } from "../state.js" */
/** @import { Scene, Tools, View } from "./view.js" */

// Where there is no tour, there is no other.
const disabled = { another: true };

/** @type {View} */
export const solve = {
  help: "A tour lands on every square once. Tap to place its start or end, or drag to paint holes.",

  async show(state, tools) {
    const { start, end, closed, seed, symmetry, straight, numbers, piece } = state;
    const marks = endMarks(start, end);
    tools.meanwhile({ title: "Looking for a tour…", marks });
    const answer = await tools.ask({ ask: "tour", start, end, closed, seed, symmetry, straight });
    if (answer.impossible && symmetry) {
      const offer = { label: "Drop the symmetry", changes: { symmetry: "" } };
      return { ...impossible("No symmetric tour", answer, marks), offer, disabled };
    }
    if (answer.impossible && state.longest) return longestRoute(state, tools);
    if (answer.impossible) {
      const offer = { label: "Show the longest route", changes: { longest: true } };
      return {
        ...impossible(closed ? "No closed tour" : "No tour", answer, marks),
        offer,
        disabled,
      };
    }
    const { route, closes, turns, symmetries, code } = answer;
    const ending = closes ? "and can jump back to the start" : `and ends on ${route.at(-1)}`;
    return {
      tone: "good",
      title: closes ? "A closed tour" : "An open tour",
      lead: `The ${piece} starts on ${route[0]}, lands on ${counted(route.length, "square")}, ${ending}.`,
      detail:
        `It has ${counted(turns, "turn")}.` +
        (symmetries.length ? ` Its symmetry: ${symmetries.join(", ")}.` : ""),
      route,
      closes,
      code,
      colour: symmetry ? "var(--route-1)" : undefined, // Changing colours would hide a symmetry.
      numbered: numbers,
      marks: endMarks(route[0], route.at(-1)),
      picture: { route, numbers },
    };
  },

  pick(state, square) {
    const [field, other] = /** @type {("start" | "end")[]} */ (
      state.tool === "start" ? ["start", "end"] : ["end", "start"]
    );
    return {
      [field]: state[field] === square ? "" : square,
      [other]: state[other] === square ? "" : state[other],
    };
  },

  actions: {
    another: ({ seed }) => ({ seed: seed + 1 }),
    clear: () => ({ start: "", end: "", holes: [], longest: false }),
  },
};

/**
 * @param {State} state
 * @param {Tools} tools
 * @returns {Promise<Scene>}
 */
async function longestRoute(state, { ask, meanwhile }) {
  const { start, end, closed, numbers } = state;
  const marks = endMarks(start, end);
  const offer = { label: "Why is there no tour?", changes: { longest: false } };
  meanwhile({ title: "Looking for the longest route…", marks });
  const answer = await ask({ ask: "longest", start, end, closed });
  if (answer.impossible)
    return { ...impossible("No route at all", answer, marks), offer, disabled };
  const { route, closes, bound, code } = answer;
  const visited = new Set(route);
  return {
    title: route.length === bound ? "The longest route" : "The longest route found",
    lead: `There is no tour, but this route lands on ${route.length.toLocaleString("en")} of the ${counted(sizeOf(state), "square")}.`,
    detail: `No route can have more than ${counted(bound, "square")}. The red ones are left out.`,
    route,
    closes,
    code,
    offer,
    numbered: numbers,
    marks: {
      witness: freeSquares(state).filter((square) => !visited.has(square)),
      ...endMarks(route[0], route.at(-1)),
    },
    picture: { route, numbers },
    disabled,
  };
}
