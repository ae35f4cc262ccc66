// Builds DOM from the lists that markup.py makes. Strings only ever become text nodes.

/** @type {Record<string, string>} */
const NAMESPACES = { math: "http://www.w3.org/1998/Math/MathML", svg: "http://www.w3.org/2000/svg" };
const HTML = "http://www.w3.org/1999/xhtml";
const LEAST_TYPE = 0.72; // as a share of the usual size

/** A node, with the list or the string that it shows.
 * @typedef {{node: any, source: string | any[], tag: string, attributes: Record<string, any>, children: Shown[]}} Shown */

/** @param {any[]} element */
function takenApart([name, ...items]) {
  const [tag, ...classes] = name.split(".");
  /** @type {Record<string, any>} */
  const attributes = classes.length ? { class: `cs-${classes.join(" cs-")}` } : {};
  const children = [];
  for (const item of items) {
    if (typeof item === "string" || Array.isArray(item) || item.part) children.push(item);
    else Object.assign(attributes, item);
  }
  return { tag, attributes, children };
}

/** A field, or whatever scrolls, has state that its attributes do not show.
 * @param {Shown} shown */
const hasState = ({ tag, attributes }) =>
  tag === "select" || tag === "input" || attributes.class?.includes("cs-scrolls");

/** Changes the `old` node where it differs, if it can be kept, since a new one must be styled afresh.
 * @type {(child: Child, old: Shown | undefined, parts: Parts | undefined, namespace: string) => Shown} */
function shownAs(child, old, parts, namespace) {
  const source = typeof child === "string" || Array.isArray(child) ? child : parts?.get(child.part);
  if (old && old.source === source) return old;
  if (typeof source === "string") {
    const node = old?.tag === "" ? old.node : document.createTextNode("");
    node.data = source;
    return { node, source, tag: "", attributes: {}, children: [] };
  }
  const { tag, attributes, children } = takenApart(source);
  const within = NAMESPACES[tag] ?? namespace;
  const kept = old && old.tag === tag && !hasState(old) ? old : undefined;
  const node = kept?.node ?? document.createElementNS(within, tag);
  for (const name in kept?.attributes) if (!(name in attributes)) node.removeAttribute(name);
  for (const name in attributes)
    if (attributes[name] !== kept?.attributes[name]) node.setAttribute(name, attributes[name]);
  return {
    node,
    source,
    tag,
    attributes,
    children: shownIn(node, children, kept?.children ?? [], parts, within),
  };
}

/** @type {(parent: Element, children: Child[], present: Shown[], parts: Parts | undefined, namespace: string) => Shown[]} */
function shownIn(parent, children, present, parts, namespace) {
  for (const extra of present.slice(children.length)) extra.node.remove();
  return children.map((child, index) => {
    const old = present[index];
    const shown = shownAs(child, old, parts, namespace);
    if (!old) parent.append(shown.node);
    else if (old.node !== shown.node) old.node.replaceWith(shown.node);
    return shown;
  });
}

/** @type {(element: any[], namespace?: string) => any} */
export const build = (element, namespace = HTML) => shownAs(element, undefined, undefined, namespace).node;

/** @type {WeakMap<Element, {content: string, shown: Shown[]}>} */
const filledWith = new WeakMap();

/** Gives a node these children, and returns whether anything changed. Nothing else may fill that node.
 * @type {(node: Element, children: Child[], parts?: Parts) => boolean} */
export function fill(node, children, parts) {
  const [content, before] = [JSON.stringify(children), filledWith.get(node)];
  if (before?.content === content) return false;
  // A keyboard user keeps their place: on the control of the same name or number, or else in the player.
  const controls = () => /** @type {HTMLButtonElement[]} */ ([...node.querySelectorAll("button, select")]);
  const focused = /** @type {HTMLButtonElement} */ (document.activeElement);
  const hadFocus = node !== focused && node.contains(focused);
  const [name, number] = hadFocus ? [focused.name, controls().indexOf(focused)] : ["", -1];
  filledWith.set(node, { content, shown: shownIn(node, children, before?.shown ?? [], parts, HTML) });
  if (hadFocus) {
    const same = name ? controls().find((each) => each.name === name) : controls()[number];
    const player = /** @type {HTMLElement | null} */ (node.closest(".cs-player"));
    (same && !same.disabled ? same : player)?.focus({ preventScroll: true });
  }
  return true;
}

/** Shrinks the type of whatever overflows its box. All are measured first, to lay the page out once.
 * @param {HTMLElement[]} boxes */
export function shrinkToFit(boxes) {
  for (const box of boxes) box.style.removeProperty("--cs-fit");
  const shares = boxes.map((box) =>
    Math.min(box.clientWidth / box.scrollWidth, (box.clientHeight / box.scrollHeight) ** 0.7),
  );
  boxes.forEach((box, index) => {
    const share = Math.max(LEAST_TYPE, shares[index] - 0.02);
    if (shares[index] < 0.995) box.style.setProperty("--cs-fit", `${share}`);
  });
}

/** A style that gives each of these sides its pixels.
 * @param {Record<string, number>} sides */
export const placed = (sides) =>
  Object.entries(sides)
    .map(([side, pixels]) => `${side}:${pixels}px`)
    .join(";");
