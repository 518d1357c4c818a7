// Squares are named as in chess, and as the package names them: "a1" is at the bottom left.

/** @typedef {{ rows: number, cols: number }} Shape */

/**
 * The letters of a column, counted from 0: a to z, then aa, ab and so on.
 * @param {number} col
 */
export function fileName(col) {
  const letter = (/** @type {number} */ number) => String.fromCharCode(97 + number);
  return (col < 26 ? "" : letter(Math.floor(col / 26) - 1)) + letter(col % 26);
}

/**
 * The name of a square. Row 0 is at the top.
 * @param {Shape} shape
 * @param {number} row
 * @param {number} col
 */
export const nameAt = (shape, row, col) => fileName(col) + (shape.rows - row);

/**
 * The row and the column of a square, or two NaNs for a bad name.
 * @param {Shape} shape
 * @param {string} name
 */
export function locate(shape, name) {
  const [, letters, rank] = /^([a-z]{1,2})([1-9]\d*)$/.exec(name) ?? [];
  if (!letters) return [NaN, NaN];
  const file = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 96, 0);
  return [shape.rows - Number(rank), file - 1];
}

/** @param {Shape} shape @param {string} name */
export function isOnBoard(shape, name) {
  const [row, col] = locate(shape, name);
  return row >= 0 && col < shape.cols;
}

/**
 * The squares that are not holes, from the bottom row up.
 * @param {Shape & { holes: string[] }} board
 */
export function freeSquares(board) {
  const holes = new Set(board.holes);
  const name = (/** @type {number} */ index) =>
    nameAt(board, board.rows - 1 - Math.floor(index / board.cols), index % board.cols);
  return Array.from({ length: board.rows * board.cols }, (_, index) => name(index)).filter(
    (square) => !holes.has(square),
  );
}
