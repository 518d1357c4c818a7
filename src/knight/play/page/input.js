// Turns taps, drags and keys on the board into squares.

import { boxOf, describe, squareAt } from "./board.js";
import { byId } from "./dom.js";
import { isOnBoard, locate, nameAt } from "./squares.js";

/** @import { State } from "./state.js" */

/**
 * Rows and columns to move.
 * @type {Record<string, number[]>}
 */
const CURSOR_KEYS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -10],
  End: [0, 10],
};

const [frame, svg] = [byId("frame"), byId("board")];
let cursor = "a1";

/**
 * @param {object} page
 * @param {() => State} page.state
 * @param {(square: string) => Promise<void>} page.pick
 * @param {(squares: string[], isHole: boolean) => void} page.paint
 * @param {(number: number) => void} page.type
 */
export function listenToBoard({ state, pick, paint, type }) {
  /** While a drag paints: its last event, and whether it makes holes or fills them. */
  let stroke = /** @type {{ last: PointerEvent, isHole: boolean } | null} */ (null);
  let hasPainted = false;
  let digits = "";

  svg.addEventListener("pointerdown", (event) => {
    frame.classList.remove("keyboard");
    const scrolls = event.pointerType === "touch" && svg.classList.contains("zoomed");
    const square = squareAt(event);
    hasPainted =
      svg.classList.contains("painting") && !scrolls && event.button === 0 && square !== "";
    if (!hasPainted) return;
    svg.setPointerCapture(event.pointerId);
    stroke = { last: event, isHole: !state().holes.includes(square) };
    paint([square], stroke.isHole);
  });
  svg.addEventListener("pointermove", (event) => {
    if (!stroke || event.pointerId !== stroke.last.pointerId) return;
    paint(squaresBetween(stroke.last, event), stroke.isHole);
    stroke.last = event;
  });
  svg.addEventListener("lostpointercapture", () => (stroke = null));
  svg.addEventListener("click", (event) => {
    const square = squareAt(event);
    if (square && !hasPainted) pick((cursor = square));
  });

  const moveCursor = (/** @type {number[]} */ [down, right]) => {
    const shape = state();
    const [row, col] = locate(shape, isOnBoard(shape, cursor) ? cursor : "a1");
    const within = (/** @type {number} */ at, /** @type {number} */ count) =>
      Math.max(0, Math.min(at, count - 1));
    cursor = nameAt(shape, within(row + down, shape.rows), within(col + right, shape.cols));
    frame.classList.add("keyboard");
    placeCursor();
    byId("cursor").scrollIntoView({ block: "nearest", inline: "nearest" });
    byId("spoken").textContent = describe(cursor);
  };
  frame.addEventListener("focus", () => frame.matches(":focus-visible") && moveCursor([0, 0]));
  frame.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    digits = /^\d$/.test(event.key) ? digits + event.key : "";
    if (digits) {
      type(Number(digits));
    } else if (event.key in CURSOR_KEYS) {
      moveCursor(CURSOR_KEYS[event.key]);
    } else if (event.key === "Enter" || event.key === " ") {
      moveCursor([0, 0]);
      pick(cursor);
    } else {
      return;
    }
    event.preventDefault();
  });
  new ResizeObserver(placeCursor).observe(svg);
}

function placeCursor() {
  for (const [name, pixels] of Object.entries(boxOf(cursor)))
    byId("cursor").setAttribute(name, String(pixels));
}

/**
 * Return the squares that a drag crossed, however fast it went.
 * @param {PointerEvent} from
 * @param {PointerEvent} to
 */
function squaresBetween(from, to) {
  const [dx, dy] = [to.clientX - from.clientX, to.clientY - from.clientY];
  const points = Math.ceil(Math.hypot(dx, dy) / 2);
  return Array.from({ length: points }, (_, at) =>
    squareAt({
      clientX: to.clientX - (dx * at) / points,
      clientY: to.clientY - (dy * at) / points,
    }),
  ).filter(Boolean);
}
