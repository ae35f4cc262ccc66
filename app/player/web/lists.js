// A list in a panel: its line that can be dragged, and its rows that light up parts of a drawing.

const SPARE = 48; // pixels kept in view on each side of the line

/** Dragging a `.cs-divider` goes to the step of the `data-go` row whose foot is nearest to the pointer.
 * @type {(body: HTMLElement, go: (target: string) => void) => void} */
export function followDivider(body, go) {
  body.addEventListener("pointerdown", (event) => {
    if (event.buttons === 1 && /** @type {Element} */ (event.target).closest(".cs-divider"))
      body.setPointerCapture(event.pointerId);
  });
  body.addEventListener("pointermove", (event) => {
    if (!body.hasPointerCapture(event.pointerId)) return;
    const rows = /** @type {HTMLElement[]} */ ([...body.querySelectorAll("tr[data-go]")]);
    const gaps = rows.map((row) => Math.abs(row.getBoundingClientRect().bottom - event.clientY));
    const step = rows[gaps.indexOf(Math.min(...gaps))]?.dataset.go; // a lesson's rows have none
    if (step) go(step);
  });
}

/** Scrolls the panel, and never the page, just enough to show its line.
 * @param {HTMLElement} body */
export function showDivider(body) {
  const line = body.querySelector(".cs-divider")?.getBoundingClientRect();
  if (!line) return;
  const { top, bottom } = body.getBoundingClientRect();
  body.scrollTop += Math.max(line.bottom + SPARE - bottom, 0) - Math.max(top + 2 * SPARE - line.top, 0);
}

/** Pointing at an element with `data-lights="1 4"` shows those with `data-light="1"` and `data-light="4"`.
 * @param {HTMLElement} panels */
export function followPointing(panels) {
  let lit = "";
  /** @param {EventTarget | null} target */
  const pointAt = (target) => {
    const row = target instanceof Element ? target.closest("[data-lights]") : null;
    const wanted = row?.getAttribute("data-lights") ?? "";
    if (wanted === lit) return;
    lit = wanted;
    const names = new Set(wanted.split(" "));
    for (const each of panels.querySelectorAll("[data-light]"))
      each.classList.toggle("cs-lighted", names.has(each.getAttribute("data-light") ?? ""));
  };
  panels.addEventListener("pointerover", (event) => pointAt(event.target));
  panels.addEventListener("pointerleave", () => pointAt(null));
}
