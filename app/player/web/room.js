// How much room a player has, which the server needs to know to lay out its drawings.

const DESIGN_SIZE = { width: 1248, height: 666, font: 14 };
const SIZE_STEP = 8; // sizes are rounded down to this, so that windows of like size share their frames

/** Scales the type with a large window, and gives the panels' room in pixels before that zoom.
 * @type {(root: HTMLElement, panels: HTMLElement) => {zoom: number, screen: ViewerScreen}} */
export function measure(root, panels) {
  const room = Math.min(root.clientWidth / DESIGN_SIZE.width, root.clientHeight / DESIGN_SIZE.height);
  const zoom = Math.max(Math.floor(room * 20) / 20, 1);
  root.style.fontSize = `${DESIGN_SIZE.font * zoom}px`;
  const stacked = getComputedStyle(panels).flexDirection === "column"; // its height is then the content's
  const [width, height] = [panels.clientWidth, stacked ? DESIGN_SIZE.height : panels.clientHeight].map(
    (pixels) => Math.min(Math.max(Math.floor(pixels / zoom / SIZE_STEP) * SIZE_STEP, 240), 2400),
  );
  return { zoom, screen: { width, height, enlarged: "", options: [] } };
}
