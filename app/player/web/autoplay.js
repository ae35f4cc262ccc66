// Pressing Next at a steady pace.

/** @import { FrameBuffer } from "./buffer.js" */

export const SPEEDS = [0.5, 1, 2, 5, 10, 30]; // steps a second
const PLAY_SECONDS = 75;

export class Autoplay {
  playing = false;
  /** @type {number | null} Null leaves it to the length of the view. */
  chosenSpeed = null;
  nextBeat = 0;

  /** @param {() => void} next */
  constructor(next) {
    this.next = next;
  }

  /** Unless the user has chosen one, the slowest that plays the view in about a minute.
   * @param {FrameBuffer} buffer */
  speed(buffer) {
    const steps = buffer.story.counts[buffer.detail];
    const usual = SPEEDS.find((speed) => speed >= 1 && steps / speed <= PLAY_SECONDS);
    return this.chosenSpeed ?? usual ?? Math.max(...SPEEDS);
  }

  /** @type {(buffer: FrameBuffer, by: number) => void} */
  changeSpeed(buffer, by) {
    const speed = this.speed(buffer);
    this.chosenSpeed = SPEEDS[SPEEDS.indexOf(speed) + by] ?? speed;
  }

  stop() {
    this.playing = false;
    cancelAnimationFrame(this.nextBeat);
  }

  /** From the end, it begins again.
   * @param {FrameBuffer} buffer */
  start(buffer) {
    this.playing = true;
    const atEnd = () => !buffer.waiting && buffer.step === buffer.story.length - 1;
    const restarts = atEnd();
    if (restarts) buffer.seek(0);
    let due = performance.now() + (restarts ? 1000 : 500) / this.speed(buffer);
    const beat = (/** @type {number} */ now) => {
      this.nextBeat = requestAnimationFrame(beat);
      if (now < due || buffer.waiting || buffer.frame?.awaited) return;
      due = Math.max(due + 1000 / this.speed(buffer), now - 100);
      if (atEnd()) this.stop();
      this.next();
    };
    this.nextBeat = requestAnimationFrame(beat);
  }
}
