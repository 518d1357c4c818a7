// What a view is, and the words that views share.

/** @import { Drawing } from "../board.js" */
/** @import { Question } from "../solver.js" */
/** @import { Changes, State } from "../state.js" */

/**
 * A view turns a state into a scene, and a tap or a button into changes. It never touches the page.
 * @typedef {object} View
 * @property {string} help
 * @property {(state: State, tools: Tools) => Promise<Scene | { changes: Changes }>} show
 * @property {(state: State, square: string, moves: Record<string, string[]>) => Changes | null} [pick]
 * @property {Record<string, (state: State) => Changes | null>} [actions]
 */

/**
 * @typedef {object} Tools
 * @property {(question: Question) => Promise<any>} ask
 * @property {(scene: Scene) => void} meanwhile sets what to show if the next answer is slow
 */

/**
 * What a view says beside the board.
 * @typedef {object} Verdict
 * @property {string} title
 * @property {"good" | "bad" | "plain" | "unknown"} [tone]
 * @property {string} [lead] one simple sentence
 * @property {string} [detail]
 * @property {{ label: string, changes: Changes }} [offer] a button
 * @property {Record<string, boolean>} [disabled] true for the actions that would do nothing
 * @property {string} [code] the Python that does the same
 * @property {object} [picture] the question that draws the download
 * @property {number} [step] the number that a tap writes in a puzzle
 * @property {string} [page] the player
 * @property {number[]} [times] the seconds that Cython and Python took
 */

/** @typedef {Drawing & Verdict} Scene */

/**
 * Return the scene for an answer that says "impossible".
 * @param {string} title
 * @param {{ impossible: { sentence: string, argument: string, squares: string[] }, code: string }} answer
 * @param {Drawing["marks"]} [marks]
 * @returns {Scene}
 */
export function impossible(title, { impossible: { sentence, argument, squares }, code }, marks) {
  return {
    tone: "bad",
    title,
    lead: sentence,
    detail: argument
      .replace(/^no ((closed |open )?(tour|route)|path[^:]*): /, "")
      .replace("the prefix", "your moves"),
    marks: { witness: squares, ...marks },
    picture: { witness: squares, caption: argument },
    code,
  };
}

/**
 * Return "1 move" or "1,000 moves".
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {State} state */
export const sizeOf = ({ rows, cols, holes }) => rows * cols - holes.length;

/**
 * Return the marks for a start and an end, either of which may be "".
 * @param {string} start
 * @param {string} end
 */
export const endMarks = (start, end) => ({ end: end ? [end] : [], start: start ? [start] : [] });
