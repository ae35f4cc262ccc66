// Dots that fly over a drawing along the routes that Python gave. Nothing ever waits for them.

const FLIGHT_MS = 330;
const STAGGER_MS = 130; // from the first dot's start to the last one's

/** The place at `share` of the way along S-curves through the points, as the ribbons are drawn.
 * @type {(points: Point[], share: number, sideways: boolean) => Point} */
export function along(points, share, sideways) {
  const legs = points.length - 1;
  const leg = Math.min(Math.floor(share * legs), legs - 1);
  const t = share * legs - leg;
  const [across, forward] = [t * t * (3 - 2 * t), t * (1.5 - 1.5 * t + t * t)];
  const [[x0, y0], [x1, y1]] = [points[leg], points[leg + 1]];
  return [x0 + (x1 - x0) * (sideways ? forward : across), y0 + (y1 - y0) * (sideways ? across : forward)];
}

export class Flights {
  request = 0;

  constructor() {
    this.node = Object.assign(document.createElement("canvas"), { className: "cs-flights", hidden: true });
  }

  stop() {
    cancelAnimationFrame(this.request);
    this.node.hidden = true;
  }

  /** @type {(motion: Motion, size: Point, scale: number) => void} */
  start(motion, [width, height], scale) {
    this.stop();
    const pen = this.node.getContext("2d");
    if (!pen || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const pixels = scale * devicePixelRatio;
    Object.assign(this.node, { width: width * pixels, height: height * pixels, hidden: false });
    const styles = getComputedStyle(this.node);
    const resolved = (/** @type {string} */ colour) =>
      colour.startsWith("var(") ? styles.getPropertyValue(colour.slice(4, -1)) : colour;
    const page = resolved("var(--cs-page)");
    const began = performance.now();
    pen.scale(pixels, pixels);
    const paint = () => {
      const passed = performance.now() - began;
      if (passed >= FLIGHT_MS + STAGGER_MS) return this.stop();
      pen.clearRect(0, 0, width, height);
      pen.fillStyle = pen.strokeStyle = page;
      for (const [left, top, right, bottom] of motion.covered)
        pen.fillRect(left, top, right - left, bottom - top);
      motion.flights.forEach(([colour, points], index) => {
        const delay = ((index * 0.618) % 1) * STAGGER_MS;
        const [x, y] = along(points, Math.min(Math.max((passed - delay) / FLIGHT_MS, 0), 1), motion.sideways);
        pen.fillStyle = resolved(colour);
        pen.beginPath();
        pen.arc(x, y, motion.size / 2 + 0.5, 0, 2 * Math.PI);
        pen.fill();
        pen.stroke();
      });
      this.request = requestAnimationFrame(paint);
    };
    paint();
  }
}
