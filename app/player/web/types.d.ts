// What Python sends. The meaning of each field is in player/story.py and display/panel.py.

type PartName = { part: string };
type Child = string | PartName | any[];
type Parts = Map<string, any>;
type Span = [number | null, number | null];
type Point = [number, number];

interface Mark {
  kind: string;
  x: Span;
  y: Span;
  body?: Child;
  stems?: boolean;
}

interface Motion {
  sideways: boolean;
  size: number;
  covered: [number, number, number, number][];
  flights: [string, Point[]][];
}

type PadPoint = [x: number, y: number, outcome: string];

/** See features/points/tools.py. */
interface PadState {
  points: PadPoint[];
  axes: { low: number; high: number; step: number }[];
  looks: [outcome: string, shape: string, colour: string][];
  firstTool: string;
  room: number;
  done: number;
  heard: number;
}

interface Gesture {
  number: number;
  verb: string;
  outcome: string;
  places: Point[];
}

interface Panel {
  title?: string;
  aside?: Child;
  tools?: Child;
  body?: Child;
  figure?: PartName;
  marks?: Mark[];
  handle?: PartName;
  motion?: Motion;
  pad?: PadState;
  height?: number;
  below?: Panel;
  beside?: Panel;
}

interface Slot {
  name: string;
  label: string;
  height: number | null;
}

interface Column {
  width: number;
  slots: Slot[];
}

interface Frame {
  sentence: Child;
  panels: Record<string, Panel>;
  columns: PartName;
  moves: Record<string, number>;
  number: number;
  isStop: boolean;
  anchor?: unknown;
  provisional?: boolean;
  awaited?: boolean;
  count?: string;
  onward?: string;
  backward?: string;
  large?: boolean;
  options?: [string, string][];
  variants?: Record<string, Frame>;
}

interface Outline {
  id: string;
  edition?: string;
  length: number;
  details: string[];
  firstDetail: number;
  counts: number[];
  ticks: number[][];
  jumps: string[];
  small: boolean;
  hasControls: boolean;
  plays: boolean;
  switch: Child;
}

interface ViewerScreen {
  width: number;
  height: number;
  enlarged: string;
  options: [string, string][];
}

interface Message {
  story: Outline;
  views: { detail: number; screen: ViewerScreen; frames: Record<string, Frame> }[];
  parts: Record<string, unknown>;
  answers?: number;
  complete?: boolean;
  seek?: { step: number; count: number };
  [option: string]: any;
}

interface FrameRequest {
  story: string;
  step: number;
  moves: string[];
  detail: number;
  serial: number;
  held: number[][];
  resting: boolean;
  screen: ViewerScreen | null;
}

/** How a figure is to be drawn just now. */
interface Rendering {
  theme: string;
  zoom: number;
  enlarged: boolean;
}

/** The few functions of plotly.js that the player calls. */
interface PlotlyLibrary {
  react(node: HTMLElement, data: unknown, layout: unknown, config: unknown): Promise<unknown>;
  purge(node: HTMLElement): void;
  Fx: { unhover(node: HTMLElement): void };
}

interface Window {
  Plotly: PlotlyLibrary;
}
