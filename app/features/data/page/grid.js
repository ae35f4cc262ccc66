// A grid of text boxes. Streamlit's own grid opens a box for each cell as it is typed in, and so drops keys.
// Row 0 holds the names. The browser owns the cells while the grid is on screen, and reports each change.

import { pastedCells, startsWithNames } from "./clipboard.js";

/**
 * @typedef {{ id: string, edits: number, cells: string[][], origins: string[] }} Typed
 * @typedef {{ rows: number, columns: number, leastRows: number, names: string[] }} Limits
 * @typedef {HTMLInputElement & { place: [number, number] }} Box
 */

const REST_MS = 400;
const MOST_EARLIER = 20;
/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Enter: [1, 0] };
/** @type {WeakMap<ParentNode, Grid>} */
const grids = new WeakMap();

/**
 * @param {string} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** @param {EventTarget | null} target */
function boxOf(target) {
  return target && "place" in target ? /** @type {Box} */ (target) : null;
}

class Grid {
  table = make("table");
  body = make("tbody");
  /** @type {Box[][]} */
  boxes = [];
  runStart = 0; // the column where a run of Tabs began
  unsent = false;
  resting = 0;
  /** @type {Typed[]} The cells before each change that the server may not have seen, for Undo. */
  earlier = [];
  /** @type {Box | null} The letters typed into one box are one change. */
  typingIn = null;
  /** @type {(name: string, value: unknown) => void} */
  report = () => {};

  /**
   * @param {ParentNode} parent
   * @param {Typed & { limits: Limits }} data
   */
  constructor(parent, { id, edits, cells, origins, limits }) {
    this.id = id;
    this.edits = edits;
    this.cells = cells;
    this.origins = origins; // the name that each column came with, so that a renamed one keeps its role
    this.limits = limits;
    parent.append(make("div", { className: "data-grid" }, this.table));
    this.onBox("input", (box) => this.typed(box));
    this.onBox("keydown", (box, event) => this.pressed(box, event));
    this.onBox("paste", (box, event) => this.pasted(box, event));
    // As in a spreadsheet, typing replaces a cell that was just clicked. A second click places the caret.
    this.onBox("mousedown", (box, event) => {
      this.runStart = box.place[1];
      if (box.matches(":focus")) return;
      event.preventDefault();
      this.focus(...box.place);
    });
    this.table.addEventListener("focusout", (event) => boxOf(event.relatedTarget) || this.send());
    this.draw();
  }

  /**
   * @template {keyof HTMLElementEventMap} Type
   * @param {Type} type
   * @param {(box: Box, event: HTMLElementEventMap[Type]) => void} act
   */
  onBox(type, act) {
    this.table.addEventListener(type, (event) => {
      const box = boxOf(event.target);
      if (box) act(box, event);
    });
  }

  get width() {
    return this.cells[0].length;
  }

  /** @returns {Typed} */
  get state() {
    return { id: this.id, edits: this.edits, cells: structuredClone(this.cells), origins: [...this.origins] };
  }

  draw() {
    this.boxes = [];
    const names = this.line(0).map((box, at) => {
      const remove = this.button("×", `Remove column ${at + 1}`, this.width <= 2, () => this.removeColumn(at));
      return make("th", {}, make("div", {}, box, remove));
    });
    const add = this.button("+ Column", "Add a column", this.width >= this.limits.columns, () =>
      this.addColumn(),
    );
    this.body = make("tbody");
    this.table.replaceChildren(
      make("thead", {}, make("tr", {}, make("td"), ...names, make("td", {}, add))),
      this.body,
    );
    this.drawNewRows();
  }

  // There is always an empty row to type in.
  drawNewRows() {
    const full = () => this.cells.length <= this.limits.leastRows || this.cells.at(-1)?.some(Boolean);
    while (full() && this.cells.length <= this.limits.rows) this.cells.push(Array(this.width).fill(""));
    for (let row = this.boxes.length; row < this.cells.length; row++) {
      const cells = this.line(row).map((box) => make("td", {}, box));
      const remove = this.button("×", `Remove row ${row}`, false, () => this.removeRow(row));
      this.body.append(make("tr", {}, make("th", {}, `${row}`), ...cells, make("td", {}, remove)));
    }
  }

  /** @param {number} row */
  line(row) {
    this.boxes[row] = this.cells[row].map((value, column) => {
      const ariaLabel = row ? `Row ${row}, column ${column + 1}` : `Name of column ${column + 1}`;
      const plain = { spellcheck: false, autocomplete: "off", autocapitalize: "off" };
      return /** @type {Box} */ (make("input", { value, ariaLabel, place: [row, column], ...plain }));
    });
    return this.boxes[row];
  }

  /**
   * Tab passes over the small crosses, to go from cell to cell.
   * @param {string} text
   * @param {string} title
   * @param {boolean} disabled
   * @param {() => void} act
   */
  button(text, title, disabled, act) {
    // The second click of a double click would remove what has taken the place of the first.
    const onclick = (/** @type {MouseEvent} */ event) => (text !== "×" || event.detail < 2) && act();
    const tabIndex = text === "×" ? -1 : 0;
    return make("button", { title, ariaLabel: title, disabled, onclick, tabIndex }, text);
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  focus(row, column) {
    const box = this.boxes[row]?.[column];
    box?.focus();
    box?.select();
  }

  /** @param {Box} box */
  typed(box) {
    const [row, column] = box.place;
    if (box !== this.typingIn) this.beginChange(box);
    this.cells[row][column] = box.value;
    box.setCustomValidity("");
    this.drawNewRows();
    this.changed();
  }

  /**
   * @param {Box} box
   * @param {KeyboardEvent} event
   */
  pressed(box, event) {
    const { key } = event;
    const [row, column] = box.place;
    const step = STEPS[key];
    const inText =
      (key === "ArrowLeft" && box.selectionStart !== 0) ||
      (key === "ArrowRight" && box.selectionEnd !== box.value.length);
    if (!step || inText || event.isComposing || event.shiftKey) return;
    event.preventDefault();
    // As in a spreadsheet, Enter goes back to the column where a run of Tabs began.
    this.runStart = key === "Enter" ? Math.min(this.runStart, column) : column + step[1];
    this.focus(row + step[0], this.runStart);
  }

  /**
   * @param {Box} box
   * @param {ClipboardEvent} event
   */
  pasted(box, event) {
    const copied = (/** @type {string} */ type) => event.clipboardData?.getData(type) ?? "";
    const block = pastedCells(copied("text/plain"), copied("text/html").includes("<table"));
    if (!block) return;
    event.preventDefault();
    const [row, left] = box.place;
    const isEmpty = !this.cells.slice(1).flat().some(Boolean);
    const isUntouched = isEmpty && this.cells[0].every((name) => /^x\d+$/.test(name) || this.isTarget(name));
    const repeatsNames = block[0].every((cell, at) => cell === this.cells[0][at]);
    const hasNames = repeatsNames || (isUntouched && block[0].length > 1 && startsWithNames(block));
    const top = row === 1 && left === 0 && hasNames ? 0 : row;
    // A whole table replaces the starting columns, of which one might otherwise be left over.
    const leastWidth = isUntouched && top === 0 && left === 0 ? 2 : this.width;
    const width = block.reduce((most, line) => Math.max(most, left + line.length), leastWidth);
    if (top + block.length > this.limits.rows + 1 || width > this.limits.columns) {
      box.setCustomValidity("That is too much for this grid. Press Cancel, then Paste.");
      box.reportValidity();
      return;
    }
    this.beginChange();
    const height = Math.max(this.cells.length, top + block.length);
    this.cells = Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => block[y - top]?.[x - left] ?? this.cells[y]?.[x] ?? ""),
    );
    const isReplaced = (/** @type {number} */ x) => top === 0 && block.length > 1 && x - left in block[0];
    this.origins = Array.from({ length: width }, (_, x) => (isReplaced(x) ? "" : (this.origins[x] ?? "")));
    this.reshaped();
    this.focus(row, left);
  }

  /** @param {string | undefined} name */
  isTarget(name) {
    return name === this.limits.names.at(-1);
  }

  // While the last column keeps its starting name, it is the target, and stays last.
  addColumn() {
    const column = this.isTarget(this.cells[0].at(-1)) ? this.width - 1 : this.width;
    this.beginChange();
    let number = column + 1;
    while (this.cells[0].includes(`x${number}`)) number++;
    for (const [row, line] of this.cells.entries()) line.splice(column, 0, row ? "" : `x${number}`);
    this.origins.splice(column, 0, "");
    this.reshaped();
    this.runStart = column;
    this.focus(0, column);
  }

  /** @param {number} column */
  removeColumn(column) {
    this.beginChange();
    for (const line of [...this.cells, this.origins]) line.splice(column, 1);
    this.reshaped();
  }

  /** @param {number} row */
  removeRow(row) {
    this.beginChange();
    this.cells.splice(row, 1);
    this.reshaped();
  }

  /** @param {Box | null} box */
  beginChange(box = null) {
    this.typingIn = box;
    this.earlier = [...this.earlier, this.state].slice(-MOST_EARLIER);
  }

  reshaped() {
    this.changed();
    this.send();
    this.draw();
  }

  changed() {
    this.edits++;
    this.unsent = true;
    dispatchEvent(new CustomEvent("cart-typed", { detail: this.state })); // for shell/tab.js to keep
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.send(), REST_MS);
  }

  send() {
    if (this.unsent) this.report("typed", { ...this.state, earlier: this.earlier });
    this.unsent = false;
  }
}

/** @param {{ data: Typed & { limits: Limits }, parentElement: ParentNode, setStateValue: Grid["report"] }} component */
export default function ({ data, parentElement, setStateValue }) {
  const grid = grids.get(parentElement) ?? new Grid(parentElement, structuredClone(data));
  grids.set(parentElement, grid);
  grid.report = setStateValue;
  grid.earlier = grid.earlier.filter(({ edits }) => edits > data.edits);
}
