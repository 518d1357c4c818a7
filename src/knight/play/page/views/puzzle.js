// Puzzle: some steps of a tour are given, and a person fills in the others.

import { movesOf } from "../solver.js";
import { NO_PUZZLE } from "../state.js";
import { counted, impossible, sizeOf } from "./view.js";

/** @import { Label } from "../board.js" */
/** @import { State, Steps } from "../state.js" */
/** @import { Scene, View } from "./view.js" */

/** @type {View} */
export const puzzle = {
  help: "Tap an empty square to write the blue number. Tap your own number to rub it out, or a given one to go on from there.",

  async show(state, { ask, meanwhile }) {
    const { closed, difficulty, filled } = state;
    if (state.clues.length === 0) {
      const disabled = { undo: true, lower: true, higher: true, hint: true };
      meanwhile({ title: "Making a puzzle…", ruled: true, disabled });
      const made = await ask({ ask: "puzzle", difficulty, closed });
      if (made.impossible)
        return { ...impossible("No puzzle: this board has no tour", made), disabled };
      return {
        changes: {
          clues: Object.entries(made.clues).map(([step, square]) => [Number(step), square]),
        },
      };
    }
    const clues = Object.fromEntries(state.clues);
    const [written, size, step] = [writtenSteps(state), sizeOf(state), currentStep(state)];
    /** @type {(steps: Steps, style: string) => [string, Label][]} */
    const labelled = (steps, style) => steps.map(([number, square]) => [square, [number, style]]);
    /** @type {Scene} */
    const grid = {
      title: step ? `Where does ${step} go?` : "The grid is full",
      ruled: true,
      labels: new Map([...labelled(filled, "entry"), ...labelled(state.clues, "clue")]),
      step: step || undefined,
      picture: { clues, closed },
      disabled: { undo: filled.length === 0 },
    };
    meanwhile(grid);
    const [moves, { code }] = await Promise.all([
      movesOf(state),
      ask({ ask: "clues", clues, closed }),
    ]);

    const pairs = [...written].flatMap(([number, square]) => {
      const next = written.get(closed && number === size ? 1 : number + 1);
      return next ? [/** @type {[string, string]} */ ([square, next])] : [];
    });
    const broken = pairs.filter(([square, next]) => !moves[square].includes(next));
    if (!step && broken.length === 0) {
      const route = Array.from({ length: size }, (_, at) => written.get(at + 1) ?? "");
      return {
        tone: "good",
        title: "Solved!",
        lead: `The numbers 1 to ${size} make a tour.`,
        route,
        closes: closed,
        numbered: true,
        code,
        picture: { route, numbers: true },
        disabled: { hint: true },
        offer: { label: "Another puzzle", changes: NO_PUZZLE },
      };
    }
    const beside = [step - 1, step + 1].flatMap((number) => (step && written.get(number)) || []);
    Object.assign(grid, {
      code,
      links: pairs.filter((pair) => !broken.includes(pair)),
      marks: { beside, wrong: broken.flat() },
    });
    if (state.request === "hint") {
      meanwhile({ ...grid, title: "Looking for a hint…" });
      const answer = await ask({ ask: "hint", clues, closed, filled: Object.fromEntries(filled) });
      return {
        ...grid,
        ...(answer.impossible
          ? impossible("This puzzle has no solution", answer)
          : hintScene(state, answer)),
      };
    }
    if (broken.length > 0) {
      const [first, second] = broken[0].map((square) => grid.labels?.get(square)?.[0]);
      return {
        ...grid,
        tone: "bad",
        title: "Not quite",
        lead: `${second} must be one move from ${first}.`,
        detail: "Tap a number of your own to rub it out.",
      };
    }
    return {
      ...grid,
      lead: `Fill in 1 to ${size}, so that each number is one ${state.piece}'s move from the one before.`,
      detail: `${counted(size - written.size, "number")} to go.${closed ? ` ${size} is one move from 1.` : ""}`,
    };
  },

  pick(state, square) {
    const isHere = (/** @type {Steps[0]} */ [, place]) => place === square;
    const [clue, entry, step] = [
      state.clues.find(isHere),
      state.filled.find(isHere),
      currentStep(state),
    ];
    if (clue) return { step: missingFrom(state, clue[0], 1) };
    if (entry) return erase(state, entry[0]);
    return step && state.clues.length ? write(state, step, square) : null;
  },

  actions: {
    undo: (state) =>
      state.filled.length ? erase(state, state.filled[state.filled.length - 1][0]) : null,
    lower: (state) => ({ step: missingFrom(state, currentStep(state) - 1, -1) }),
    higher: (state) => ({ step: missingFrom(state, currentStep(state) + 1, 1) }),
    hint: () => ({ request: "hint" }),
    restart: () => NO_PUZZLE,
  },
};

/**
 * @param {State} state
 * @param {{ hint: { step: number, square: string, reason: string, rule: string }, code: string }} answer
 * @returns {Scene}
 */
function hintScene(state, { hint: { step, square, reason, rule }, code }) {
  const shared = { lead: reason, code };
  if (rule === "mistake") {
    const offer = { label: `Rub out ${step}`, changes: erase(state, step) };
    return { ...shared, tone: "bad", title: "A mistake", marks: { wrong: [square] }, offer };
  }
  const offer = { label: `Write ${step} on ${square}`, changes: write(state, step, square) };
  return { ...shared, title: "A hint", marks: { hint: [square] }, offer };
}

/** @param {State} state */
const writtenSteps = ({ clues, filled }) => new Map([...filled, ...clues]);

/**
 * Return the number that a tap writes, or 0 if none is missing.
 * @param {State} state
 */
const currentStep = (state) => missingFrom(state, state.step || 1, 1);

/**
 * Count up or down from a step, round the ends, to the first that is missing. Return 0 if none is.
 * @param {State} state @param {number} start @param {1 | -1} direction
 */
function missingFrom(state, start, direction) {
  const [written, size] = [writtenSteps(state), sizeOf(state)];
  const steps = Array.from(
    { length: size },
    (_, count) => ((start - 1 + size + direction * count) % size) + 1,
  );
  return steps.find((step) => !written.has(step)) ?? 0;
}

/**
 * Write a step, and go on to the next: downwards if the person is counting down.
 * @param {State} state
 * @param {number} step
 * @param {string} square
 */
function write(state, step, square) {
  const written = writtenSteps(state);
  const isCountingDown = written.has(step + 1) && !written.has(step - 1) && step > 1;
  return {
    filled: /** @type {Steps} */ ([...state.filled, [step, square]]),
    step: isCountingDown ? step - 1 : step,
  };
}

/** @param {State} state @param {number} step */
const erase = ({ filled }, step) => ({
  filled: filled.filter(([number]) => number !== step),
  step,
});
