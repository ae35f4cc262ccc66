// Builds DOM from the lists that markup.py makes. Strings only ever become text nodes.

/** @type {Record<string, string>} */
const NAMESPACES = { math: "http://www.w3.org/1998/Math/MathML", svg: "http://www.w3.org/2000/svg" };
const HTML = "http://www.w3.org/1999/xhtml";
const LEAST_TYPE = 0.72; // as a share of the usual size

/** @type {(child: Child, parts?: Parts, namespace?: string) => any} */
export function build(child, parts, namespace = HTML) {
  if (typeof child === "string") return document.createTextNode(child);
  if (!Array.isArray(child)) return build(parts?.get(child.part), parts, namespace);
  const [tag, ...classes] = /** @type {string} */ (child[0]).split(".");
  const within = NAMESPACES[tag] ?? namespace;
  const node = document.createElementNS(within, tag);
  if (classes.length) node.setAttribute("class", classes.map((name) => `cs-${name}`).join(" "));
  for (const item of child.slice(1)) {
    if (typeof item === "string" || Array.isArray(item) || item.part) node.append(build(item, parts, within));
    else for (const [name, value] of Object.entries(item)) node.setAttribute(name, value);
  }
  return node;
}

/** Makes a node's children like these. It keeps the elements that it can, since new ones must be styled afresh.
 * @type {(node: Element, wanted: ChildNode[]) => void} */
export function patch(node, wanted) {
  const present = [...node.childNodes];
  for (const extra of present.slice(wanted.length)) extra.remove();
  wanted.forEach((fresh, index) => {
    const old = present[index];
    if (!old) node.append(fresh);
    else if (old instanceof Text && fresh instanceof Text) {
      if (old.data !== fresh.data) old.data = fresh.data;
    } else if (old instanceof Element && fresh instanceof Element && canBecome(old, fresh)) {
      for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of fresh.attributes)
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      patch(old, [...fresh.childNodes]);
    } else old.replaceWith(fresh);
  });
}

/** A control, or whatever scrolls, has state that its attributes do not show.
 * @type {(old: Element, fresh: Element) => boolean} */
const canBecome = (old, fresh) =>
  old.tagName === fresh.tagName && !old.matches("select, input, button, .cs-scrolls");

const filledWith = new WeakMap();

/** Returns whether anything changed.
 * @type {(node: Element, child: Child | undefined, parts: Parts) => boolean} */
export function fill(node, child, parts) {
  const content = JSON.stringify(child ?? "");
  if (filledWith.get(node) === content) return false;
  filledWith.set(node, content);
  // A keyboard user keeps their place: on the control of the same name or number, or else in the player.
  const controls = () => /** @type {HTMLButtonElement[]} */ ([...node.querySelectorAll("button, select")]);
  const focused = /** @type {HTMLButtonElement} */ (document.activeElement);
  const hadFocus = node !== focused && node.contains(focused);
  const number = hadFocus ? controls().indexOf(focused) : -1;
  patch(node, [build(child ?? "", parts)]);
  if (hadFocus) {
    const same = focused.name ? controls().find((each) => each.name === focused.name) : controls()[number];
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

/** @type {(node: HTMLElement, sides: Record<string, number>) => void} */
export function place(node, sides) {
  for (const [side, pixels] of Object.entries(sides)) node.style.setProperty(side, `${pixels}px`);
}
