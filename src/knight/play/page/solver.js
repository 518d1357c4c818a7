// Asks the package about the state's board. answers.py lists the questions and their answers.

import { showProgress } from "./panel.js";
import { send } from "./send.js";

/** @import { State } from "./state.js" */
/** @typedef {{ ask: string, [name: string]: unknown }} Question */

const REMEMBERED_ANSWERS = 16;
/**
 * So that a change of view, or of how a tour is drawn, does not search again.
 * @type {Map<string, any>}
 */
const answers = new Map();
let moves = { question: "", answer: Promise.resolve({}) };

/** @param {State} state @param {Question} question */
const aboutBoard = ({ rows, cols, holes, piece }, question) =>
  JSON.stringify({ rows, cols, holes, piece, ...question });

/**
 * Return the answer to a question. Throw if there is none, or if the signal has stopped the search.
 * @param {State} state
 * @param {Question} question
 * @param {AbortSignal} [signal]
 */
export async function ask(state, question, signal) {
  const text = aboutBoard(state, question);
  const answer = answers.get(text) ?? (await send(text, showProgress, signal));
  signal?.throwIfAborted();
  if (answer.error) throw new Error(answer.error);
  if (question.ask !== "puzzle") answers.set(text, answer); // Each puzzle must be a new one.
  if (answers.size > REMEMBERED_ANSWERS) answers.delete([...answers.keys()][0]);
  return answer;
}

/**
 * Return the squares one move from each square. The package is asked once for each board, so that
 * a tap never waits for a search.
 * @param {State} state
 * @returns {Promise<Record<string, string[]>>}
 */
export function movesOf(state) {
  const question = aboutBoard(state, { ask: "moves" });
  if (moves.question !== question) {
    moves = { question, answer: ask(state, { ask: "moves" }).then((answer) => answer.moves) };
    moves.answer.catch(() => (moves.question = ""));
  }
  return moves.answer;
}
