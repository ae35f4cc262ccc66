// The frames that the browser holds, and the position among them. No key press is dropped:
// a move waits in a queue until the frame that says where it leads has arrived.

const MOST_FRAMES = 6000;
const ASK_AGAIN_MS = 4000;
const GIVE_WAY_MS = 1500;

export async function unpack(bytes) {
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export class FrameBuffer {
  frames = new Map();
  parts = new Map();
  queue = [];
  step = 0; // where the user is going
  shown = null; // the last step on the way there whose frame is held
  detail = 0;
  variant = null; // of the step shown, as picked by one of its buttons
  seeks = null;
  serial = 0;
  askedAt = null;
  waitingSince = null;
  ask = null; // stays null where there is no server

  constructor(story) {
    this.story = story;
  }

  load(message) {
    if (this.frames.size > MOST_FRAMES && this.ask && this.step in message.frames) {
      this.frames.clear();
      this.parts.clear();
    }
    for (const [key, part] of Object.entries(message.parts)) this.parts.set(key, part);
    for (const [step, frame] of Object.entries(message.frames)) this.frames.set(Number(step), frame);
    if (message.answers === this.serial) this.askedAt = null;
    if (message.seek && message.seek.count !== this.seeks) {
      this.seeks = message.seek.count;
      this.seek(message.seek.step);
    }
    this.advance();
  }

  seek(step) {
    this.queue = [];
    this.step = this.reachable(Math.min(Math.max(step, 0), this.story.length - 1), 1);
    this.advance();
  }

  move(name) {
    // If the server has gone quiet, the user can still go wherever the loaded frames lead.
    const stuck = this.waitingSince !== null && performance.now() - this.waitingSince > GIVE_WAY_MS;
    const from = this.frames.get(this.shown);
    if (stuck && from && this.frames.has(from.moves[name])) this.seek(this.shown);
    this.queue.push(name);
    this.advance();
  }

  advance() {
    while (this.frames.has(this.step)) {
      if (this.shown !== this.step) this.variant = null;
      this.shown = this.step;
      if (!this.queue.length) break;
      const target = this.frames.get(this.step).moves[this.queue.shift()] ?? this.step;
      this.step = this.reachable(target, target < this.step ? -1 : 1);
    }
    this.waitingSince = this.frames.has(this.step) ? null : (this.waitingSince ?? performance.now());
  }

  // A recording may hold only some steps; the nearest in the direction of travel stands in.
  reachable(step, direction) {
    if (this.ask || this.frames.has(step)) return step;
    const steps = [...this.frames.keys()];
    const found = direction > 0 ? steps.find((held) => held > step) : steps.findLast((held) => held < step);
    return found ?? steps.at(direction > 0 ? -1 : 0);
  }

  get frame() {
    const frame = this.frames.get(this.shown);
    const over = frame?.variants?.[this.variant] ?? (this.detail ? frame?.skim : null);
    return over ? { ...frame, ...over, panels: { ...frame.panels, ...over.panels } } : frame;
  }

  get waiting() {
    return this.waitingSince !== null;
  }

  get complete() {
    return this.frames.size === this.story.length;
  }

  // Asks for what is awaited, or will be soon. One question is out at a time.
  fetch() {
    if (!this.ask || !this.wanting()) return;
    if (this.askedAt !== null && performance.now() - this.askedAt < ASK_AGAIN_MS) return;
    this.askedAt = performance.now();
    this.serial = Math.max(this.serial + 1, Date.now());
    const { step, queue: moves, detail, serial } = this;
    this.ask({ story: this.story.id, step, moves, detail, serial, held: this.runs() });
  }

  wanting() {
    if (this.waiting) return true;
    if (this.story.small) return !this.complete;
    const [ahead, behind] = this.detail ? [4, 1] : [50, 10];
    const jumps = this.story.jumps.flatMap((jump) => [`next-${jump}`, `back-${jump}`]);
    const runs = [
      [`next-${this.detail}`, ahead],
      [`back-${this.detail}`, behind],
      ...jumps.map((jump) => [jump, 1]),
    ];
    return runs.some(([name, count]) => !this.holdsRun(name, count));
  }

  holdsRun(name, count) {
    let frame = this.frames.get(this.step);
    for (let made = 0; made < count && frame; made++) frame = this.frames.get(frame.moves[name]);
    return Boolean(frame);
  }

  runs() {
    const edges = [];
    for (const step of [...this.frames.keys()].sort((a, b) => a - b)) {
      if (edges.at(-1) === step) edges.pop();
      else edges.push(step);
      edges.push(step + 1);
    }
    return edges;
  }
}
