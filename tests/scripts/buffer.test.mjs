import assert from "node:assert/strict";
import test from "node:test";
import { FrameBuffer } from "../../app/player/web/buffer.js";

const SCREEN = { width: 1248, height: 576, enlarged: "", options: [] };
const LENGTH = 20_000;
const STORY = {
  id: "s",
  length: LENGTH,
  details: ["Fine", "Coarse"],
  counts: [LENGTH, LENGTH / 10],
  jumps: [],
};

function message(steps, { detail = 0, screen = SCREEN, ...more } = {}) {
  const stride = detail ? 10 : 1;
  const frame = (step) => ({
    sentence: `${step} at ${screen.width}`,
    moves: { next: step + stride, back: Math.max(step - stride, 0) },
    number: step / stride,
    isStop: true,
    ...more,
  });
  const frames = Object.fromEntries(steps.map((step) => [step, frame(step)]));
  return { story: STORY, views: [{ detail, screen, frames }], parts: { [`part ${steps[0]}`]: 1 } };
}

const range = (start, stop) => Array.from({ length: stop - start }, (_, at) => start + at);

function connected() {
  const asked = [];
  return [
    Object.assign(new FrameBuffer(STORY), { screen: SCREEN, ask: (request) => asked.push(request) }),
    asked,
  ];
}

test("presses wait for their frames, and none is lost", () => {
  const [buffer, asked] = connected();
  buffer.load(message([0, 1]));
  for (const move of ["next", "next", "next", "next", "back"]) buffer.move(move);
  buffer.fetch();
  assert.deepEqual(
    [asked[0].step, asked[0].moves, asked[0].held],
    [2, ["next", "next", "back"], [[0, 2], []]],
  );
  assert.equal(buffer.shown.step, 1);
  buffer.load(message([2, 3, 4]));
  assert.deepEqual([buffer.shown.step, buffer.waiting], [3, false]);
});

test("a full buffer is emptied only by a message that has the current step", () => {
  const [buffer] = connected();
  buffer.load(message(range(0, 6001)));
  buffer.load(message([7000]));
  assert.ok(buffer.find(0));
  buffer.seek(9000);
  buffer.load(message([9000]));
  assert.deepEqual([buffer.heldSteps(), [...buffer.parts.keys()]], [[9000], ["part 9000"]]);
  assert.equal(buffer.frame.sentence, "9000 at 1248");
});

test("a file with no server keeps every frame, and snaps to the stops that it has", () => {
  const buffer = Object.assign(new FrameBuffer(STORY), { screen: SCREEN });
  buffer.load(message(range(0, 6001)));
  buffer.load(message([0, 10, 20], { detail: 1 }));
  buffer.seek(13);
  assert.equal(buffer.step, 13);
  buffer.setDetail(1);
  assert.equal(buffer.step, 20);
});

test("changing the view keeps the step, and the scrubber asks for a stop by its number", () => {
  const [buffer, asked] = connected();
  buffer.load(message([13]));
  buffer.seek(13);
  buffer.setDetail(1);
  assert.deepEqual([buffer.step, buffer.waiting, buffer.frame.sentence], [13, true, "13 at 1248"]);
  buffer.load(message([13], { detail: 1, isStop: false }));
  buffer.seekStop(7);
  buffer.fetch();
  assert.deepEqual(asked.at(-1).moves, ["7"]);
  buffer.load(message([70], { detail: 1 }));
  assert.deepEqual(buffer.shown, { step: 70, detail: 1 });
});

test("a frame for another screen stands in until the right one comes", () => {
  const [buffer, asked] = connected();
  buffer.load(message([0]));
  const narrow = { ...SCREEN, width: 800 };
  buffer.screen = narrow;
  buffer.fetch();
  assert.deepEqual([buffer.frame.sentence, buffer.settled, asked[0].held[0]], ["0 at 1248", false, []]);
  buffer.load(message([0], { screen: narrow }));
  assert.deepEqual([buffer.frame.sentence, buffer.settled], ["0 at 800", true]);
});

test("a provisional frame is asked for again only after a rest", () => {
  const [buffer] = connected();
  buffer.load(message([0], { provisional: true }));
  assert.equal(buffer.resting, false);
  buffer.changedAt -= 1000;
  assert.equal(buffer.resting, true);
  buffer.load(message([1, 2]));
  assert.equal(buffer.resting, true, "frames fetched ahead do not end the rest");
});
