// The gestures that the server has yet to take. A finished one is sent until it is taken. Of the one under
// way, only the latest state is sent, and only once the last message has been answered.

const REPEAT_MS = 2500;

export class Gestures {
  /** @type {Gesture[]} */
  finished = [];
  /** @type {Gesture | null} */
  held = null;
  serial = 0;
  heard = 0;
  number = 0;
  unsent = false;
  repeating = 0;

  /** @param {(message: object) => void} post */
  constructor(post) {
    this.post = post;
  }

  /** @type {(verb: string, outcome: string, places: Point[]) => Gesture} */
  begin(verb, outcome, places) {
    this.finish();
    this.number = Math.max(this.number + 1, Date.now());
    this.held = { number: this.number, verb, outcome, places };
    return this.held;
  }

  changed() {
    this.unsent = true;
    if (this.heard >= this.serial) this.send();
  }

  finish() {
    if (!this.held) return;
    this.finished.push(this.held);
    this.held = null;
    this.send();
  }

  cancel() {
    this.held = null;
    this.changed();
  }

  /** @param {number} done The number of the latest gesture that the server has taken. */
  forget(done) {
    this.finished = this.finished.filter(({ number }) => number > done);
  }

  /** @param {number} heard The serial number of the latest message that it has answered. */
  hear(heard) {
    this.heard = heard;
    if (heard < this.serial) return;
    clearTimeout(this.repeating);
    if (this.unsent) this.send();
  }

  send() {
    this.serial = Math.max(this.serial + 1, Date.now());
    this.unsent = false;
    this.post(structuredClone({ serial: this.serial, finished: this.finished, held: this.held }));
    clearTimeout(this.repeating);
    this.repeating = setTimeout(() => this.send(), REPEAT_MS);
  }

  get all() {
    return this.held ? [...this.finished, this.held] : this.finished;
  }
}
