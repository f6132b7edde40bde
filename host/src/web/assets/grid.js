// Where a board's tiles are.
/* exported isOn, placeOf */

/**
 * @typedef {object} Grid A game's board. A tile is its column and its row, from 0.
 * @property {number} columns A game without a board has none.
 * @property {number} rows
 * @property {number} [tileHeight] In tile widths, if that is not 1.
 * @property {boolean} rowsGoUp Whether row 0 is at the bottom.
 * @property {Element[]} layers Its pictures, from the ground up. Each covers the whole board.
 * @property {string[]} seats
 * @property {(tile: number[]) => string[]} names What its column, its row and the tile are called.
 * @property {(tile: number[], frame: number) => string[]} describe What is there, a line each.
 */

/**
 * @param {Grid} grid
 * @param {number[]} tile
 */
function isOn({ columns, rows }, [column, row]) {
  return column >= 0 && column < columns && row >= 0 && row < rows;
}

/**
 * A tile's top left corner, in tiles from the board's. The same turns a corner back into its tile.
 * @param {Grid} grid
 * @param {number[]} tile
 */
function placeOf({ rows, rowsGoUp }, [column, row]) {
  return [column, rowsGoUp ? rows - 1 - row : row];
}
