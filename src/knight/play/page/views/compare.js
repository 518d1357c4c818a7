// Compare: a search step by step in the package's player, and its time in Cython and in Python.

import { freeSquares } from "../squares.js";
import { counted } from "./view.js";

/** @import { View } from "./view.js" */

/** @type {Record<string, { title: string, lead: string }>} */
const ALGORITHMS = {
  "plain-dfs": {
    title: "Backtracking",
    lead: "Take the first move that is free. When you are stuck, go back and try the next.",
  },
  warnsdorff: {
    title: "Warnsdorff's rule",
    lead: "Always go to the square that has the fewest ways out, and never go back.",
  },
  dfs: {
    title: "Both together",
    lead: "Go to the square that has the fewest ways out, and go back as soon as the tour is lost.",
  },
  bfs: {
    title: "Breadth-first search",
    lead: "Visit all the squares one move away, then all those two moves away, and so on.",
  },
};

/** @type {View} */
export const compare = {
  help: "A tour's search has the ends that you placed in Solve. Breadth-first search has those of Paths.",

  async show(state, { ask, meanwhile }) {
    const { algorithm, closed } = state;
    const free = freeSquares(state);
    const search =
      algorithm === "bfs"
        ? { algorithm, start: state.from || free[0], end: state.to || free.at(-1) }
        : { algorithm, start: state.start, end: state.end, closed };
    meanwhile({ ...ALGORITHMS[algorithm], detail: "Recording the search…" });
    const { page, code } = await ask({ ask: "replay", ...search });
    const scene = { ...ALGORITHMS[algorithm], page, code };

    meanwhile({ ...scene, detail: "Timing the search…" });
    const timed = await ask({ ask: "timings", ...search });
    const ratio = Number((timed.python / timed.cython).toPrecision(2));
    const sentences = [
      timed.algorithm === algorithm
        ? ""
        : "Only Python has the rule alone, so this is the time of the rule with backtracking.",
      timed.status === "gave-up"
        ? `Both languages were stopped after ${counted(timed.nodes, "square")}.`
        : `Both languages try the same ${counted(timed.nodes, "square")}.`,
      `Cython, which is compiled, is ${ratio} times as fast here.`,
    ];
    return {
      ...scene,
      detail: sentences.join(" ").trim(),
      times: [timed.cython, timed.python],
      code: `${code}\n${timed.code}`,
    };
  },
};
