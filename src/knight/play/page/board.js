// Draws the board as SVG. Squares of one colour make one path, so that 100x100 is quick to draw.

import { byId } from "./dom.js";
import { fileName, locate, nameAt } from "./squares.js";
import { DEFAULTS } from "./state.js";

/** @import { State } from "./state.js" */

/**
 * What a view puts on the board.
 * @typedef {object} Drawing
 * @property {string[]} [route] squares joined by a line that changes colour as it goes
 * @property {number} [fullLength] the length at which the route reaches its last colour
 * @property {string} [colour] one colour for the whole route
 * @property {boolean} [closes] whether a dashed line goes back to the start
 * @property {boolean} [numbered] whether the route's squares have their numbers
 * @property {number[][]} [distances] a heat map, row by row; -1 is out of reach
 * @property {boolean} [ruled] a plain grid, as for a puzzle
 * @property {[string, string][]} [links] single moves, drawn faintly
 * @property {Record<string, string[]>} [marks] the squares for each symbol of index.html
 * @property {Map<string, Label>} [labels]
 */
/** @typedef {[text: number, style: string]} Label */

// Sizes in pixels
const MARGIN = 24; // for the names of rows and columns; index.html has it too
const LARGEST_SIDE = 104;
const FINGER_SIDE = 34;
const LEGIBLE_SIDE = 19;

const ROUTE_SHADES = 32;
const UNDER_THE_ROUTE = ["witness", "wrong", "hint", "beside"];

const [frame, svg] = [byId("frame"), byId("board")];
let state = DEFAULTS;
/** @type {Drawing} */
let drawing = {};
/** @type {Map<string, Label>} */
let labels = new Map();
let side = 0;
let followed = "";
/** What each layer of the SVG holds. @type {Record<string, string>} */
const layers = {};

/** @param {State} newState @param {Drawing} newDrawing */
export function drawBoard(newState, newDrawing) {
  [state, drawing] = [newState, newDrawing];
  const [width, height] = [frame.offsetWidth, parseFloat(getComputedStyle(frame).maxHeight)];
  const fitting = Math.min((width - MARGIN - 2) / state.cols, (height - MARGIN - 2) / state.rows);
  const isSmall = fitting < FINGER_SIDE;
  side = isSmall && state.zoom ? FINGER_SIDE : Math.max(1, Math.min(fitting, LARGEST_SIDE));
  if (side > LEGIBLE_SIDE) side = Math.floor(side); // Whole pixels give sharp edges.
  byId("zoom").hidden = !isSmall || frame.hidden;
  if (frame.hidden) return;
  svg.classList.toggle("zoomed", isSmall && state.zoom);
  svg.setAttribute("width", String(MARGIN + state.cols * side + 1));
  svg.setAttribute("height", String(MARGIN + state.rows * side + 1));

  labels = new Map(drawing.labels);
  const marks = Object.entries(drawing.marks ?? {});
  const [under, over] = [true, false].map((isUnder) =>
    marks.filter(([symbol]) => UNDER_THE_ROUTE.includes(symbol) === isUnder),
  );
  fill("edges", edgeLabels());
  fill("ground", ground(), heatMap(), squares(state.holes, 'class="holes"'));
  fill("drawing", ...under.map(symbols), rules(), links(), route(), ...over.map(symbols));
  for (const square of over.flatMap(([, covered]) => covered)) labels.delete(square);
  follow();
  drawLabels();
}

/**
 * Scroll a zoomed board to the piece or the hint when that moves, and to the first mark when the
 * zoom begins. At other times the board stays still, so that it does not move under a finger.
 */
function follow() {
  const { hint = [], knight = [], witness = [], start = [] } = drawing.marks ?? {};
  const subject = svg.classList.contains("zoomed") ? (hint[0] ?? knight[0] ?? "board") : "";
  const [square] = [...hint, ...knight, ...witness, ...start];
  if (square && subject !== followed) {
    const { x, y } = boxOf(square);
    /** Scroll as little as will show the square and two more on each side. */
    const showing = (/** @type {number[]} */ ...[at, scroll, length]) =>
      Math.min(Math.max(scroll, at + 3 * side - length), at - 2 * side - MARGIN);
    frame.scrollTo(
      showing(x, frame.scrollLeft, frame.clientWidth),
      showing(y, frame.scrollTop, frame.clientHeight - MARGIN),
    );
  }
  followed = subject;
}

// The frame can change with the window, and also when a scroll bar comes or goes.
new ResizeObserver(() => requestAnimationFrame(() => drawBoard(state, drawing))).observe(
  byId("setup"),
);
addEventListener("resize", () => drawBoard(state, drawing));
frame.addEventListener("scroll", drawLabels);

/**
 * Return the square under a pointer, or "".
 * @param {{ clientX: number, clientY: number }} pointer
 */
export function squareAt({ clientX, clientY }) {
  const { left, top } = svg.getBoundingClientRect();
  const [row, col] = [clientY - top - 1, clientX - left - MARGIN].map((pixels) =>
    Math.floor(pixels / side),
  );
  return row >= 0 && col >= 0 && row < state.rows && col < state.cols
    ? nameAt(state, row, col)
    : "";
}

/**
 * Return a square's place in the SVG.
 * @param {string} square
 */
export function boxOf(square) {
  const [x, y] = corner(square);
  return { x: x + MARGIN, y: y + 1, width: side, height: side };
}

/**
 * Say what is on a square, for a screen reader.
 * @param {string} square
 */
export function describe(square) {
  const marks = Object.entries({ hole: state.holes, ...drawing.marks }).filter(([, marked]) =>
    marked.includes(square),
  );
  const step = (drawing.route ?? []).indexOf(square) + 1;
  const label = labels.get(square)?.[0] ?? (step > 0 ? `step ${step}` : []);
  return [square, label, marks.map(([symbol]) => symbol)].flat().join(", ");
}

/**
 * Draw a layer, unless it is as it was. Most clicks change only one.
 * @param {string} id
 * @param {string[]} parts
 */
function fill(id, ...parts) {
  const markup = parts.join("");
  if (layers[id] !== markup) byId(id).innerHTML = layers[id] = markup;
}

/** @param {string} square */
const corner = (square) =>
  locate(state, square)
    .reverse()
    .map((count) => count * side);

/** @param {string} square */
const centre = (square) =>
  corner(square)
    .map((pixels) => (pixels + side / 2).toFixed(1))
    .join(" ");

/**
 * A colour from a scale of six in page.css.
 * @param {string} scale
 * @param {number} fraction
 */
function shade(scale, fraction) {
  const below = Math.min(Math.floor(5 * fraction), 4);
  const percent = Math.round(100 * (5 * fraction - below));
  return `color-mix(in srgb, var(--${scale}-${below}), var(--${scale}-${below + 1}) ${percent}%)`;
}

/** @param {string[]} names @param {string} attributes */
function squares(names, attributes) {
  const outlines = names.map((square) => `M${corner(square)}h${side}v${side}h${-side}z`);
  return `<path ${attributes} shape-rendering="crispEdges" d="${outlines.join("")}"/>`;
}

function ground() {
  const size = `width="${state.cols * side}" height="${state.rows * side}"`;
  if (drawing.ruled) return `<rect class="halo" ${size}/>`;
  // The pattern begins at the bottom left, since a1 is dark.
  return `<pattern id="chequer" patternUnits="userSpaceOnUse" viewBox="0 0 2 2"
      y="${state.rows * side}" width="${2 * side}" height="${2 * side}">
      <path class="dark" d="M1 0h1v1H0v1h1z"/></pattern>
    <rect class="light" ${size}/><rect fill="url(#chequer)" ${size}/>`;
}

function rules() {
  const [width, height] = [state.cols * side, state.rows * side];
  const lines = (/** @type {number} */ count) =>
    drawing.ruled ? Array.from({ length: count + 1 }, (_, line) => line * side) : [0, count * side];
  const path = [
    ...lines(state.rows).map((y) => `M0 ${y}h${width}`),
    ...lines(state.cols).map((x) => `M${x} 0v${height}`),
  ];
  return `<path class="rules" shape-rendering="crispEdges" d="${path.join("")}"/>`;
}

function edgeLabels() {
  const stride = [1, 2, 5, 10].find((count) => count * side >= LEGIBLE_SIDE) ?? 20;
  const texts = [];
  for (let col = 0; col < state.cols; col += stride) {
    texts.push(
      `<text x="${MARGIN + (col + 0.5) * side}" y="${state.rows * side + 13}">${fileName(col)}</text>`,
    );
  }
  for (let rank = 1; rank <= state.rows; rank += stride) {
    texts.push(
      `<text x="${MARGIN / 2 - 1}" y="${(state.rows - rank + 0.5) * side + 1}">${rank}</text>`,
    );
  }
  return texts.join("");
}

function heatMap() {
  /**
   * The squares at each distance.
   * @type {Map<number, string[]>}
   */
  const rings = new Map();
  drawing.distances?.forEach((line, row) =>
    line.forEach((distance, col) => {
      if (!rings.has(distance)) rings.set(distance, []);
      rings.get(distance)?.push(nameAt(state, row, col));
    }),
  );
  const farthest = Math.max(1, ...rings.keys());
  return [...rings]
    .map(([distance, ring]) => {
      if (distance < 0) return squares(ring, 'class="unreachable"');
      const style = distance / farthest < 0.7 ? "on-pale" : "on-deep";
      for (const square of ring) labels.set(square, [distance, style]);
      return squares(ring, `style="fill: ${shade("heat", distance / farthest)}"`);
    })
    .join("");
}

/**
 * @param {string} path
 * @param {number} width
 * @param {string} colour
 */
const line = (path, width, colour, extra = "") =>
  `<path class="line" d="${path}" stroke-width="${width}" style="color: ${colour}" ${extra}/>`;

function links() {
  const path = (drawing.links ?? []).map((ends) => {
    // A link stops short of both centres, so that it does not strike out the numbers there.
    const [[x, y], [toX, toY]] = ends.map(corner);
    const gap = (0.36 * side) / Math.hypot(toX - x, toY - y);
    const point = (/** @type {number} */ part) =>
      [x + part * (toX - x), y + part * (toY - y)].map((pixels) => pixels + side / 2);
    return `M${point(gap)}L${point(1 - gap)}`;
  });
  return line(path.join(""), side / 22, "var(--route-0)", 'opacity="0.35"');
}

function route() {
  const { route: visited = [], fullLength = visited.length, closes, distances } = drawing;
  const points = visited.map(centre);
  const width = Math.max(side / 16, distances ? 2 : Math.min(side / 6, 2));
  const isNumbered = drawing.numbered && side >= LEGIBLE_SIDE;
  const dotWidth = side < LEGIBLE_SIDE ? width : side * (isNumbered ? 0.66 : 0.2);
  const [lines, dots] = [/** @type {string[]} */ ([]), /** @type {string[]} */ ([])];
  if (distances && points.length > 0)
    lines.push(line(`M${points.join("L")}`, 2 * width, "var(--paper)"));
  if (closes) {
    const dashes = `stroke-dasharray="${width} ${2.5 * width}"`;
    lines.push(line(`M${points[0]}L${points.at(-1)}`, width, "var(--ink)", dashes));
  }
  const stride = Math.ceil(fullLength / ROUTE_SHADES);
  for (let first = 0; first < points.length; first += stride) {
    const colour = drawing.colour ?? shade("route", first / Math.max(fullLength - 1, 1));
    const stretch = points.slice(first, first + stride + 1);
    lines.push(line(`M${stretch.join("L")}`, width, colour));
    dots.push(line(`M${stretch.join("h0M")}h0`, dotWidth, colour));
  }
  if (isNumbered)
    visited.forEach((square, at) => labels.set(square, [distances ? at : at + 1, "on-disc"]));
  return `<g id="route">${lines.join("")}${dots.join("")}</g>`;
}

/** @param {[symbol: string, marked: string[]]} mark */
function symbols([symbol, marked]) {
  if (symbol === "witness" && side < LEGIBLE_SIDE) return squares(marked, 'class="alarm"');
  const size = UNDER_THE_ROUTE.includes(symbol) ? side : Math.max(side, 14);
  return marked
    .map((square) => {
      const [x, y] = corner(square).map((pixels) => pixels + (side - size) / 2);
      return `<use href="#${symbol}" data-square="${square}" x="${x}" y="${y}" width="${size}" height="${size}"/>`;
    })
    .join("");
}

/** Write the numbers that are in sight. Thousands of them would be slow. */
function drawLabels() {
  const texts = [];
  const sight = svg.classList.contains("zoomed") ? frame : null;
  for (const [square, [text, style]] of side >= LEGIBLE_SIDE ? labels : []) {
    const { x, y } = boxOf(square);
    if (sight && (x + side < sight.scrollLeft || x > sight.scrollLeft + sight.clientWidth))
      continue;
    if (sight && (y + side < sight.scrollTop || y > sight.scrollTop + sight.clientHeight)) continue;
    const size =
      side * Math.min(0.44, 1.3 / String(text).length) * (style === "on-disc" ? 0.76 : 1);
    texts.push(`<text class="${style}" data-square="${square}" x="${x + side / 2}" y="${y + side / 2}"
      font-size="${size}">${text}</text>`);
  }
  fill("numbers", ...texts);
}
