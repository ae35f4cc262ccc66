// The frames that the browser holds, and the position among them. No key press is dropped:
// a move waits in a queue until the frame that says where it leads has arrived.

const MOST_FRAMES = 6000;
const ASK_AGAIN_MS = 4000;
const GIVE_UP_MS = 1500;
const PAUSE_MS = 800; // the rest of a small story is fetched between presses that are this far apart
const RESTING_MS = 350; // after this long on a provisional frame, ask for it again

/** @type {(bytes: Uint8Array<ArrayBuffer>) => Promise<Message>} */
export async function unpack(bytes) {
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** @param {ViewerScreen | null} screen */
const screenName = (screen) =>
  JSON.stringify([screen?.width, screen?.height, screen?.enlarged, screen?.options]);

/** @typedef {{detail: number, screen: ViewerScreen, frames: Map<number, Frame>}} View */

export class FrameBuffer {
  /** @type {View[]} One for each detail and screen, the latest first. */
  views = [];
  /** @type {Parts} */
  parts = new Map();
  /** @type {string[]} The names of moves, or the number of a stop. */
  queue = [];
  lastMove = "next";
  movedAt = Number.NEGATIVE_INFINITY;
  step = 0; // where the user is going
  /** @type {{step: number, detail: number} | null} The last place on the way there whose frame is held. */
  shown = null;
  detail = 0;
  /** @type {ViewerScreen | null} */
  screen = null;
  /** @type {string | null} Of the step shown, as picked by one of its buttons. */
  variant = null;
  /** @type {number | null} */
  seeks = null;
  serial = 0;
  /** @type {number | null} */
  askedAt = null;
  changedAt = 0; // when the step last changed, or its frame last arrived
  /** @type {number | null} */
  waitingSince = null;
  /** @type {string | null} The screen for which every frame is held. */
  completeFor = null;
  /** @type {string | null} */
  askedFor = null;
  /** @type {((request: FrameRequest) => void) | null} Stays null where there is no server. */
  ask = null;

  /** @param {Outline} story */
  constructor(story) {
    this.story = story;
  }

  /** @param {Message} message */
  load(message) {
    if (message.story.edition !== this.story.edition) this.forget();
    this.story.edition = message.story.edition;
    const held = this.views.reduce((count, view) => count + view.frames.size, 0);
    if (held > MOST_FRAMES && this.ask && message.views.some((view) => this.step in view.frames))
      this.forget();
    for (const [key, part] of Object.entries(message.parts)) this.parts.set(key, part);
    for (const { detail, screen, frames } of message.views) {
      const view = this.viewFor(detail, screen) ?? { detail, screen, frames: new Map() };
      for (const [step, frame] of Object.entries(frames)) view.frames.set(Number(step), frame);
      this.views = [view, ...this.views.filter((other) => other !== view)];
    }
    if (message.views.some((view) => view.detail === this.detail && this.step in view.frames))
      this.changedAt = performance.now();
    const isAnswer = message.answers === this.serial;
    if (isAnswer) this.askedAt = null;
    if (message.complete)
      this.completeFor = isAnswer && this.askedFor ? this.askedFor : screenName(message.views[0]?.screen);
    if (message.seek && message.seek.count !== this.seeks) {
      this.seeks = message.seek.count;
      this.seek(message.seek.step);
    }
    this.advance();
  }

  forget() {
    this.views = [];
    this.parts.clear();
    this.completeFor = null;
  }

  /** @type {(detail: number, screen?: ViewerScreen | null) => View | undefined} */
  viewFor(detail, screen = this.screen) {
    return this.views.find(
      (view) => view.detail === detail && screenName(view.screen) === screenName(screen),
    );
  }

  /** A frame made for another screen stands in until the right one arrives.
   * @param {number} step */
  find(step, detail = this.detail) {
    const options = JSON.stringify(this.screen?.options ?? []);
    const holding = this.views.filter((view) => view.detail === detail && view.frames.has(step));
    const view =
      holding.find((each) => screenName(each.screen) === screenName(this.screen)) ??
      holding.find((each) => JSON.stringify(each.screen.options) === options) ??
      holding.find((each) => !each.screen.options.length) ??
      holding[0];
    return view?.frames.get(step);
  }

  /** The steps of this detail that are held, in order. */
  heldSteps() {
    const views = this.views.filter((view) => view.detail === this.detail);
    return views.flatMap((view) => [...view.frames.keys()]).sort((a, b) => a - b);
  }

  /** @param {number} step */
  seek(step) {
    this.queue = [];
    this.step = this.reachable(Math.min(Math.max(step, 0), this.story.length - 1), 1);
    this.advance();
  }

  /** Go to the stop with this number in the view in use.
   * @param {number} number */
  seekStop(number) {
    if (this.story.counts[this.detail] === this.story.length) return this.seek(number);
    this.queue = [`${number}`];
    this.advance();
  }

  /** @param {number} detail */
  setDetail(detail) {
    this.detail = detail;
    this.seek(this.step);
  }

  /** @param {string} name */
  move(name) {
    // If the server has gone quiet, the user can still go wherever the loaded frames lead.
    if (this.waitingSince !== null && performance.now() - this.waitingSince > GIVE_UP_MS && this.shown) {
      const from = this.find(this.shown.step) ? this.shown.step : this.nearestHeld(this.step, -1);
      const target = this.find(from)?.moves[name];
      if (target !== undefined && this.find(target)) this.seek(from);
    }
    this.queue.push(name);
    Object.assign(this, { lastMove: name, movedAt: performance.now() });
    this.advance();
  }

  advance() {
    let frame = this.find(this.step);
    while (frame) {
      if (this.shown?.step !== this.step)
        Object.assign(this, { variant: null, changedAt: performance.now() });
      this.shown = { step: this.step, detail: this.detail };
      const target = this.queue.length ? this.targetOf(this.queue[0], frame) : undefined;
      if (target === undefined) break;
      this.queue.shift();
      this.step = this.reachable(target, target < this.step ? -1 : 1);
      frame = this.find(this.step);
    }
    this.waitingSince = frame && !this.queue.length ? null : (this.waitingSince ?? performance.now());
  }

  /** Undefined for a stop whose frame has yet to arrive.
   * @type {(move: string, from: Frame) => number | undefined} */
  targetOf(move, from) {
    if (Number.isNaN(Number(move))) return from.moves[move] ?? this.step;
    for (const view of this.views.filter(({ detail }) => detail === this.detail)) {
      for (const [step, frame] of view.frames) if (frame.isStop && frame.number === Number(move)) return step;
    }
    return this.ask ? undefined : this.step;
  }

  /** A recording holds only each view's stops. The nearest in the direction of travel stands in.
   * @type {(step: number, direction: number) => number} */
  reachable(step, direction) {
    return this.ask || this.find(step) ? step : this.nearestHeld(step, direction);
  }

  /** @type {(step: number, direction: number) => number} */
  nearestHeld(step, direction) {
    const steps = this.heldSteps();
    const found = direction > 0 ? steps.find((held) => held > step) : steps.findLast((held) => held < step);
    return found ?? steps.at(direction > 0 ? -1 : 0) ?? step;
  }

  get frame() {
    const frame = this.shown ? this.find(this.shown.step, this.shown.detail) : undefined;
    const variant = frame?.variants?.[this.variant ?? ""];
    return frame && variant
      ? { ...frame, ...variant, panels: { ...frame.panels, ...variant.panels } }
      : frame;
  }

  /** Where the same key would lead again. */
  get likelyFrame() {
    const step = this.find(this.step)?.moves[this.lastMove];
    return step === undefined ? undefined : this.find(step);
  }

  get waiting() {
    return this.waitingSince !== null;
  }

  /** Whether the frame of this step is final, and was made for this very screen. */
  get settled() {
    const frame = this.viewFor(this.detail)?.frames.get(this.step);
    return !this.waiting && (!this.ask || Boolean(frame && !frame.provisional));
  }

  /** Whether the user has stayed on a frame that is still being worked out. */
  get resting() {
    const isProvisional = Boolean(this.viewFor(this.detail)?.frames.get(this.step)?.provisional);
    return isProvisional && performance.now() - this.changedAt > RESTING_MS;
  }

  get complete() {
    return !this.ask || this.completeFor === screenName(this.screen);
  }

  // Asks for what is awaited, or will be soon. One question is out at a time.
  fetch() {
    if (!this.ask || !this.screen || !this.wanting()) return;
    if (this.askedAt !== null && performance.now() - this.askedAt < ASK_AGAIN_MS) return;
    this.askedAt = performance.now();
    this.askedFor = screenName(this.screen);
    this.serial = Math.max(this.serial + 1, Date.now());
    const { step, queue: moves, detail, serial, screen, resting } = this;
    const held = this.story.counts.map((_, each) => this.runs(each));
    this.ask({ story: this.story.id, step, moves: [...moves], detail, serial, screen, held, resting });
  }

  wanting() {
    const frame = this.viewFor(this.detail)?.frames.get(this.step);
    if (this.waiting || !frame || this.resting) return true;
    if (this.complete) return false;
    if (this.story.small && performance.now() - this.movedAt > PAUSE_MS) return true;
    const [ahead, behind] = this.detail ? [4, 1] : [50, 10];
    const holdsJumps = Object.keys(frame.moves).every((move) => this.holdsRun(move, 1));
    return !(holdsJumps && this.holdsRun("next", ahead) && this.holdsRun("back", behind));
  }

  /** @type {(move: string, count: number) => boolean} */
  holdsRun(move, count) {
    const frames = this.viewFor(this.detail)?.frames;
    let frame = frames?.get(this.step);
    for (let made = 0; made < count && frame && !frame.awaited; made++) frame = frames?.get(frame.moves[move]);
    return Boolean(frame && !frame.awaited);
  }

  /** The start and the end of each run of held steps.
   * @param {number} detail */
  runs(detail) {
    const frames = [...(this.viewFor(detail)?.frames ?? [])];
    const steps = frames.filter(([, frame]) => !frame.awaited).map(([step]) => step);
    /** @type {number[]} */
    const edges = [];
    for (const step of steps.sort((a, b) => a - b)) {
      if (edges.at(-1) === step) edges.pop();
      else edges.push(step);
      edges.push(step + 1);
    }
    return edges;
  }
}
