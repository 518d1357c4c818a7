// Play: a person moves the piece, and the solver tells whether the tour can still be finished.

import { movesOf } from "../solver.js";
import { NO_GAME } from "../state.js";
import { counted, impossible, sizeOf } from "./view.js";

/** @import { State } from "../state.js" */
/** @import { Scene, View } from "./view.js" */

/** @type {View} */
export const play = {
  help: "Land on every square exactly once. A closed tour must also end one move from its start.",

  async show(state, { ask, meanwhile }) {
    const { game, closed, request, guide } = state;
    meanwhile(position(state, {}));
    const moves = await movesOf(state);
    if (game.some((square, at) => at > 0 && !moves[game[at - 1]].includes(square))) {
      const lead = `The link is damaged: its game has a move that the ${state.piece} cannot make.`;
      return { tone: "unknown", title: "Not a game", lead };
    }
    const legal = legalMoves(game, moves);
    meanwhile({ ...position(state, { legal }), lead: "Can the tour still be finished?" });

    const answer = await ask({ ask: "finish", game, closed, offered: guide ? legal : [] });
    if (answer.impossible && request === "rewind") {
      const { kept } = await ask({ ask: "rewind", game, closed });
      return { changes: takeBack(state, kept) };
    }
    if (answer.impossible) return lost(state, legal, answer);
    if (request === "finish") return { changes: { game: answer.route, undone: [] } };
    if (game.length === sizeOf(state)) return { ...won(state, answer.closes), code: answer.code };

    const hint = request === "hint" ? [answer.route[game.length]] : [];
    return { ...underWay(state, legal, hint, guide ? answer.safe : undefined), code: answer.code };
  },

  pick({ game, undone }, square, moves) {
    if (game.length > 0 && !legalMoves(game, moves).includes(square)) return { request: "why-not" };
    return { game: [...game, square], undone: undone[0] === square ? undone.slice(1) : [] };
  },

  actions: {
    undo: (state) => (state.game.length ? takeBack(state, state.game.length - 1) : null),
    redo: ({ game, undone: [next, ...undone] }) =>
      next ? { game: [...game, next], undone } : null,
    hint: () => ({ request: "hint" }),
    finish: () => ({ request: "finish" }),
    restart: () => NO_GAME,
  },
};

/**
 * Return the game as it stands, with no verdict.
 * @param {State} state
 * @param {Scene["marks"]} marks
 * @returns {Scene}
 */
function position(state, marks, isOver = false) {
  const { game, undone } = state;
  return {
    title: `${game.length.toLocaleString("en")} of ${counted(sizeOf(state), "square")}`,
    route: game,
    fullLength: sizeOf(state),
    numbered: true,
    marks: { ...marks, knight: game.slice(-1) },
    picture: { route: game, numbers: true },
    disabled: { undo: !game.length, redo: !undone.length, hint: isOver, finish: isOver },
  };
}

/**
 * @param {State} state
 * @param {string[]} legal
 * @param {string[]} hint a good move, if one was asked for
 * @param {string[]} [safe] all the good moves, if they are to be shown
 * @returns {Scene}
 */
function underWay(state, legal, hint, safe) {
  const unsafe = legal.filter((square) => !safe?.includes(square));
  const scene = position(state, safe ? { hint, safe, unsafe } : { hint, legal });
  if (state.game.length === 0) {
    const lead = hint.length ? `A tour can start on ${hint}.` : "Tap any square to start there.";
    return { ...scene, title: "Your move", lead };
  }
  const detail = safe ? `Good moves: ${safe.join(", ")}` : `Your moves: ${legal.join(", ")}`;
  if (state.request === "why-not") {
    return { ...scene, lead: `The ${state.piece} cannot go there. Tap one of the dots.`, detail };
  }
  const lead = hint.length ? `Try ${hint}. It leads to a tour.` : "The tour can still be finished.";
  return { ...scene, tone: "good", lead, detail };
}

/**
 * @param {State} state
 * @param {string[]} legal
 * @param {Parameters<typeof impossible>[1]} answer
 * @returns {Scene}
 */
function lost(state, legal, answer) {
  const scene = position(state, { [state.guide ? "unsafe" : "legal"]: legal }, true);
  if (state.game.length === 0) return { ...scene, ...impossible("This board has no tour", answer) };
  const isFull = state.game.length === sizeOf(state);
  const stuck = {
    title: `Stuck at ${scene.title}`,
    lead: `The ${state.piece} ${isFull ? "cannot jump back to the start" : "has no move left"}.`,
  };
  return {
    ...scene,
    ...impossible("No way to finish", answer, scene.marks),
    ...(legal.length === 0 && stuck),
    picture: scene.picture,
    offer: { label: "Go back until it works", changes: { request: "rewind" } },
  };
}

/**
 * @param {State} state
 * @param {boolean} closes
 * @returns {Scene}
 */
function won(state, closes) {
  const ending = closes ? ", and can jump back to the start" : "";
  const lead = `The ${state.piece} has landed on every square${ending}.`;
  return { ...position(state, {}, true), tone: "good", title: "A whole tour!", lead, closes };
}

/** @param {string[]} game @param {Record<string, string[]>} moves */
const legalMoves = (game, moves) =>
  (moves[game[game.length - 1]] ?? []).filter((square) => !game.includes(square));

/**
 * Keep the first squares of the game, and leave the others for Redo.
 * @param {State} state
 * @param {number} kept
 */
const takeBack = ({ game, undone }, kept) => ({
  game: game.slice(0, kept),
  undone: [...game.slice(kept), ...undone],
});
