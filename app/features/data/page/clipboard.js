// From the text on the clipboard to cells for the grid.

const NUMBER = /^[^\p{L}]*\d[^\p{L}]*$/u;
const NUMBER_WITH_COMMA = /^[^,\d]*\d[\d.]*(,\d+|(,\d{3})+(\.\d+)?)[^,\d]*$/;

/**
 * A cell in quotes may hold the separator or a line break. A box has one line, so the break becomes a space.
 * @param {string} text
 * @param {string} separator
 */
function cellsOf(text, separator) {
  const cell = new RegExp(`(?: *"((?:[^"]|"")*)" *|([^${separator}\n]*))(${separator}|\n)`, "gy");
  /** @type {string[][]} */
  const lines = [[]];
  for (const [, quoted, bare, end] of `${text}\n`.matchAll(cell)) {
    lines.at(-1)?.push((bare ?? quoted.replaceAll('""', '"').replace(/\s*\n\s*/g, " ")).trim());
    if (end === "\n") lines.push([]);
  }
  return lines.slice(0, -1);
}

/**
 * Returns null for the text of one cell, which the browser pastes as usual.
 * @param {string} copied
 * @param {boolean} isFromSpreadsheet A spreadsheet puts only tabs between cells, so its commas are text.
 */
export function pastedCells(copied, isFromSpreadsheet) {
  const text = copied.replace(/\r\n?/g, "\n").replace(/\n+$/, "");
  if (!/[\t\n]/.test(text)) return null;
  const isOneColumn = text.split("\n").every((line) => !line.includes(";") && NUMBER_WITH_COMMA.test(line));
  const separators = isFromSpreadsheet || isOneColumn || text.includes("\t") ? [] : [";", ","];
  const isTable = (/** @type {string[][]} */ lines) =>
    lines[0].length > 1 && lines.every((line) => line.length === lines[0].length || line.join("") === "");
  return separators.map((separator) => cellsOf(text, separator)).find(isTable) ?? cellsOf(text, "\t");
}

/**
 * Names are not numbers, and do not come again in their own column.
 * @param {string[][]} block
 */
export function startsWithNames([first, ...rest]) {
  const isName = (/** @type {string} */ cell, /** @type {number} */ column) =>
    !NUMBER.test(cell) && !rest.some((line) => line[column] === cell);
  return first.every(isName);
}
