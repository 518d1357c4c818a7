// Compare: a search step by step in the package's player, and its time in Cython and in Python.

import { freeSquares } from "../squares.js";
import { counted } from "./view.js";

/** @import { View } from "./view.js" */

// Below this many squares, a search takes less time than the call around it.
const SHORT_SEARCH = 1000;

/** @type {View} */
export const compare = {
  help: "Set the holes, the start and the end in Solve. For breadth-first search, set the start and the end in Paths.",

  async show(state, { ask, meanwhile }) {
    const { algorithm, closed } = state;
    const free = freeSquares(state);
    const search =
      algorithm === "bfs"
        ? { algorithm, start: state.from || free[0], end: state.to || free.at(-1) }
        : { algorithm, start: state.start, end: state.end, closed };
    meanwhile({ title: "Recording the search…" });
    const { page, code } = await ask({ ask: "replay", ...search });

    meanwhile({ title: "Timing the search…", page, code });
    const timed = await ask({ ask: "timings", ...search });
    const both = { page, code: `${code}\n${timed.code}` };
    if (timed.nodes === 0)
      return { title: "Nothing to time", lead: "The answer is clear before any search.", ...both };
    const ratio = Number((timed.python / timed.cython).toPrecision(2));
    const squares = counted(timed.nodes, "square");
    const remarks = [
      timed.status === "gave-up" ? `Both were stopped after ${squares}.` : `Both try ${squares}.`,
      timed.algorithm !== algorithm &&
        "Only Python has Warnsdorff's rule alone, so these times are for the rule with backtracking.",
      timed.nodes < SHORT_SEARCH && "A longer search shows the difference better.",
    ];
    return {
      title: `Cython is ${ratio} times as fast`,
      lead: "The same search ran in Cython, which is compiled, and in pure Python.",
      detail: remarks.filter(Boolean).join(" "),
      times: [timed.cython, timed.python],
      ...both,
    };
  },
};
