// A grid of text boxes. Streamlit's own grid opens a box for each cell as it is typed in, and so drops keys.
// Row 0 holds the names. The browser owns the cells while the grid is on screen, and reports each change.

const REST_MS = 400;
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Enter: [1, 0] };
const grids = new WeakMap();

function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

class Grid {
  constructor(parent, { cells, limits }) {
    Object.assign(this, { cells, limits, table: make("table"), runStart: 0, unsent: false });
    parent.append(make("div", { className: "data-grid" }, this.table));
    this.table.addEventListener("input", (event) => this.typed(event.target));
    this.table.addEventListener("keydown", (event) => event.target.place && this.pressed(event));
    this.table.addEventListener("paste", (event) => event.target.place && this.pasted(event));
    this.table.addEventListener("pointerdown", (event) => (this.runStart = event.target.place?.[1] ?? 0));
    // As in a spreadsheet, typing replaces a cell that was just clicked. A second click places the caret.
    this.table.addEventListener("mousedown", (event) => {
      if (!event.target.place || event.target.matches(":focus")) return;
      event.preventDefault();
      this.focus(...event.target.place);
    });
    this.table.addEventListener("focusout", (event) => event.relatedTarget?.place || this.send());
    this.draw();
  }

  get width() {
    return this.cells[0].length;
  }

  draw() {
    this.boxes = [];
    const remove = (column) =>
      this.button("×", `Remove column ${column + 1}`, this.width <= 2, () => this.removeColumn(column));
    const names = this.line(0).map((box, column) => make("th", {}, make("div", {}, box, remove(column))));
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
    const full = () => this.cells.length <= this.limits.leastRows || this.cells.at(-1).some(Boolean);
    while (full() && this.cells.length <= this.limits.rows) this.cells.push(Array(this.width).fill(""));
    for (let row = this.boxes.length; row < this.cells.length; row++) {
      const cells = this.line(row).map((box) => make("td", {}, box));
      const remove = this.button("×", `Remove row ${row}`, false, () => this.removeRow(row));
      this.body.append(make("tr", {}, make("th", {}, `${row}`), ...cells, make("td", {}, remove)));
    }
  }

  line(row) {
    this.boxes[row] = this.cells[row].map((value, column) => {
      const ariaLabel = row ? `Row ${row}, column ${column + 1}` : `Name of column ${column + 1}`;
      const plain = { spellcheck: false, autocomplete: "off", autocapitalize: "off" };
      return make("input", { value, ariaLabel, place: [row, column], ...plain });
    });
    return this.boxes[row];
  }

  // Tab passes over the small crosses, to go from cell to cell.
  button(text, title, disabled, onclick) {
    return make(
      "button",
      { title, ariaLabel: title, disabled, onclick, tabIndex: text === "×" ? -1 : 0 },
      text,
    );
  }

  focus(row, column) {
    const box = this.boxes[row]?.[column];
    box?.focus();
    box?.select();
  }

  typed(box) {
    const [row, column] = box.place;
    this.cells[row][column] = box.value;
    box.setCustomValidity("");
    this.drawNewRows();
    this.changed();
  }

  pressed(event) {
    const { target: box, key } = event;
    const [row, column] = box.place;
    const step = STEPS[key];
    const inText =
      (key === "ArrowLeft" && box.selectionStart > 0) ||
      (key === "ArrowRight" && box.selectionEnd < box.value.length);
    if (!step || inText || event.isComposing || event.shiftKey) return;
    event.preventDefault();
    // As in a spreadsheet, Enter goes back to the column where a run of Tabs began.
    this.runStart = key === "Enter" ? Math.min(this.runStart, column) : column + step[1];
    this.focus(row + step[0], this.runStart);
  }

  pasted(event) {
    const text = event.clipboardData.getData("text/plain").replace(/[\r\n]+$/, "");
    if (!/[\t\r\n]/.test(text)) return;
    event.preventDefault();
    const [top, left] = event.target.place;
    const block = text.split(/\r\n|\r|\n/).map((line) => line.split("\t"));
    const width = block.reduce((most, line) => Math.max(most, left + line.length), this.width);
    if (top + block.length > this.limits.rows + 1 || width > this.limits.columns) {
      event.target.setCustomValidity("That is too much for this grid. Press Cancel, then Paste.");
      event.target.reportValidity();
      return;
    }
    const height = Math.max(this.cells.length, top + block.length);
    this.cells = Array.from({ length: height }, (_, row) =>
      Array.from({ length: width }, (_, at) => block[row - top]?.[at - left] ?? this.cells[row]?.[at] ?? ""),
    );
    this.reshaped();
    this.focus(top, left);
  }

  // While the last column keeps its starting name, it is the target, and stays last.
  addColumn() {
    const column = this.width - (this.cells[0].at(-1) === this.limits.target);
    let number = column + 1;
    while (this.cells[0].includes(`x${number}`)) number++;
    this.splice(column, 0, `x${number}`);
    this.runStart = column;
    this.focus(0, column);
  }

  removeColumn(column) {
    const [name, ...values] = this.cells.map((line) => line[column]);
    if (!values.some(Boolean) || confirm(`Remove the column "${name}" and its cells?`))
      this.splice(column, 1);
  }

  splice(column, removed, ...names) {
    for (const [row, line] of this.cells.entries()) {
      line.splice(column, removed, ...names.map((name) => (row ? "" : name)));
    }
    this.reshaped();
  }

  removeRow(row) {
    this.cells.splice(row, 1);
    this.reshaped();
  }

  reshaped() {
    this.draw();
    this.changed();
    this.send();
  }

  changed() {
    this.unsent = true;
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.send(), REST_MS);
  }

  send() {
    if (this.unsent) this.report("cells", structuredClone(this.cells));
    this.unsent = false;
  }
}

export default function ({ data, parentElement, setStateValue }) {
  if (!grids.has(parentElement)) grids.set(parentElement, new Grid(parentElement, structuredClone(data)));
  grids.get(parentElement).report = setStateValue;
}
