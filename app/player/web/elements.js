// Builds DOM from the lists that markup.py makes. Strings only ever become text nodes.

const NAMESPACES = { math: "http://www.w3.org/1998/Math/MathML", svg: "http://www.w3.org/2000/svg" };
const HTML = "http://www.w3.org/1999/xhtml";

export function build(child, parts = null, namespace = HTML) {
  if (typeof child === "string") return document.createTextNode(child);
  if (child.part) return build(parts.get(child.part), parts, namespace);
  const [tag, ...classes] = child[0].split(".");
  const within = NAMESPACES[tag] ?? namespace;
  const node = document.createElementNS(within, tag);
  if (classes.length) node.setAttribute("class", classes.map((name) => `cs-${name}`).join(" "));
  for (const item of child.slice(1)) {
    if (typeof item === "string" || Array.isArray(item) || item.part) node.append(build(item, parts, within));
    else for (const [name, value] of Object.entries(item)) node.setAttribute(name, value);
  }
  return node;
}

const filledWith = new WeakMap();

// Returns whether anything changed.
export function fill(node, child, parts) {
  const content = JSON.stringify(child ?? "");
  if (filledWith.get(node) === content) return false;
  filledWith.set(node, content);
  // A keyboard user keeps their place: on the button of the same name or number, or else in the player.
  const focused = node !== document.activeElement && node.contains(document.activeElement);
  const buttons = () => [...node.querySelectorAll("button")];
  const [name, number] = focused
    ? [document.activeElement.name, buttons().indexOf(document.activeElement)]
    : [];
  node.replaceChildren(build(child ?? "", parts));
  if (focused) {
    const same = name ? buttons().find((button) => button.name === name) : buttons()[number];
    (same && !same.disabled ? same : node.closest(".cs-player"))?.focus({ preventScroll: true });
  }
  return true;
}

// Shrinks the type of whatever overflows its box. All are measured first, to lay the page out once.
export function shrinkToFit(boxes) {
  for (const box of boxes) box.style.removeProperty("--cs-fit");
  const shares = boxes.map((box) =>
    Math.min(box.clientWidth / box.scrollWidth, (box.clientHeight / box.scrollHeight) ** 0.7),
  );
  boxes.forEach((box, index) => {
    if (shares[index] < 0.995) box.style.setProperty("--cs-fit", Math.max(0.62, shares[index] - 0.02));
  });
}
