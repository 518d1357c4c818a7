// Paths: the distance from one square to all the others, and a shortest path to one of them.

import { freeSquares } from "../squares.js";
import { counted, endMarks, impossible, sizeOf } from "./view.js";

/** @import { View } from "./view.js" */

/** @type {View} */
export const paths = {
  help: "Each number is the fewest moves from the start. Move the start, or paint holes, and see them change.",

  async show(state, { ask, meanwhile }) {
    const [start = "", end] = [state.from || freeSquares(state)[0], state.to];
    const marks = endMarks(start, end);
    meanwhile({ title: "Counting the moves…", marks });
    const [{ distances, code }, path] = await Promise.all([
      ask({ ask: "distances", start }),
      end && ask({ ask: "path", start, end }),
    ]);
    if (!path) {
      const reached = distances.flat().filter((/** @type {number} */ moves) => moves >= 0);
      const missed = sizeOf(state) - reached.length;
      return {
        title: `From ${start}`,
        lead: "Tap any square to see a shortest path to it.",
        detail:
          `The farthest is ${counted(Math.max(...reached), "move")} away.` +
          (missed ? ` The ${state.piece} cannot reach ${counted(missed, "grey square")}.` : ""),
        distances,
        marks,
        code,
        picture: { start },
      };
    }
    if (path.impossible)
      return { ...impossible(`No path from ${start} to ${end}`, path), distances, marks };
    const { route, count } = path;
    return {
      tone: "good",
      title: `${counted(route.length - 1, "move")} from ${start} to ${end}`,
      lead:
        count === "1"
          ? "This is the only shortest path."
          : `This is one of ${count} shortest paths.`,
      detail: `The path: ${route.join(" → ")}`,
      distances,
      marks,
      route,
      colour: "var(--ink)",
      numbered: true,
      code: path.code,
      picture: { route, numbers: true },
    };
  },

  pick: ({ tool, to }, square) =>
    tool === "start" ? { from: square } : { to: to === square ? "" : square },

  actions: {
    clear: () => ({ from: "", to: "", holes: [] }),
  },
};
