// A new tree grows before the user's eyes: a quick run through the coarsest view, which any key or click skips.

/** @import { FrameBuffer } from "./buffer.js" */
/** @import { Player } from "./player.js" */

const LONGEST_MS = 3000;
const LONGEST_STOP_MS = 450;

/** It ends where it began, on the last step. While it runs, the player's root has `data-intro`.
 * @type {(player: Player, buffer: FrameBuffer) => void} */
export function playIntro(player, buffer) {
  const { counts, length } = buffer.story;
  const [detail, coarsest] = [buffer.detail, counts.length - 1];
  const stops = counts[coarsest] - 1;
  if (stops < 2 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const pace = Math.min(LONGEST_MS / stops, LONGEST_STOP_MS);
  const listening = new AbortController();
  let [began, reached, request] = [0, 0, 0];

  const finish = () => {
    listening.abort();
    cancelAnimationFrame(request);
    delete player.root.dataset.intro;
    buffer.detail = detail;
    player.change(() => buffer.seek(length - 1));
  };
  // It keeps to the clock, so a slow server shows fewer stops and takes no longer.
  const beat = (/** @type {number} */ now) => {
    request = requestAnimationFrame(beat);
    if (player.root.dataset.step) began ||= now;
    const due = began ? Math.floor((now - began) / pace) : 0;
    if (due >= stops || player.buffer !== buffer) finish();
    else if (due > reached && !buffer.waiting) {
      reached = due;
      player.change(() => buffer.seekStop(due));
    }
  };
  // The key or click only skips, if it would otherwise act on a step that is no longer there.
  const skip = (/** @type {Event} */ event) => {
    if (event instanceof KeyboardEvent && event.repeat) return; // it is the key that chose the target
    const isOurs = event.target === document.body || player.root.contains(/** @type {Node} */ (event.target));
    if (isOurs) event.stopPropagation();
    if (isOurs && event instanceof KeyboardEvent && /^(Arrow|Page| $)/.test(event.key)) event.preventDefault();
    finish();
  };
  for (const type of ["keydown", "click"])
    addEventListener(type, skip, { capture: true, signal: listening.signal });
  player.root.dataset.intro = "";
  Object.assign(buffer, { detail: coarsest, shown: null }); // the finished tree must not show first
  buffer.seek(0);
  request = requestAnimationFrame(beat);
}
