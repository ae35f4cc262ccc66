// The cards of "What should the tree predict?". Python draws them; this finds one and says which was picked.

/** @typedef {{ data: { markup: string }, parentElement: ShadowRoot, setTriggerValue: (name: string, value: unknown) => void }} Question */

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/** @param {Question} component */
export default function ({ data, parentElement, setTriggerValue }) {
  const search = parentElement.querySelector("input");
  const screen = search?.nextElementSibling;
  const nothing = screen?.nextElementSibling;
  if (!search || !(screen instanceof HTMLElement) || !(nothing instanceof HTMLElement)) return;
  /** @type {(selector: string, within?: Element) => HTMLElement[]} */
  const all = (selector, within = screen) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
  const first = () => all(".cs-card:not([hidden]) > .cs-choose").at(0);

  search.oninput = () => {
    const sought = search.value.trim().toLowerCase();
    for (const card of all(".cs-card")) card.hidden = !card.dataset.name?.toLowerCase().includes(sought);
    for (const section of all("section")) section.hidden = !all(".cs-card:not([hidden])", section).length;
    for (const button of all(".cs-first")) button.classList.remove("cs-first");
    first()?.classList.add("cs-first");
    nothing.hidden = Boolean(first());
  };
  screen.onclick = ({ target }) => {
    const { column, cut } = /** @type {Element} */ (target).closest("button")?.dataset ?? {};
    if (column) setTriggerValue("picked", { column: Number(column), cut: cut !== undefined, at: Date.now() });
  };
  if (drawn.get(screen) !== data.markup) {
    drawn.set(screen, data.markup);
    screen.innerHTML = data.markup; // display.markup has escaped the user's text
    search.dispatchEvent(new Event("input"));
    if (!document.activeElement?.closest("[role=dialog]")) first()?.focus({ preventScroll: true });
  }

  /** Enter takes the first card, and typing looks for a column, unless the key is meant for something else.
   * @param {KeyboardEvent} event */
  const onKey = (event) => {
    const target = /** @type {Element} */ (event.composedPath()[0]);
    const isIdle = target.matches("body, [data-testid=stMain]");
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.key === "Enter" && (isIdle || target === search)) first()?.click();
    else if (!isIdle && !parentElement.contains(target)) return;
    else if (/^\S$/u.test(event.key)) {
      event.stopPropagation(); // Streamlit has keys of its own, and cannot see this box
      search.focus();
    }
  };
  document.addEventListener("keydown", onKey, true);
  return () => document.removeEventListener("keydown", onKey, true);
}
