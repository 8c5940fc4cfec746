// What lightyear/ui/web/kernels.py translates from Python when a page is made. Lengths are in metres.

type Kind<Row> = { new (): Row; fields: Record<string, "float" | "int"> };
type Table = Record<string, number>;
type Pair = [number, number];

export type Start = { x: number; y: number; velocity_x: number; velocity_y: number };
export type Marble = Start & { time: number; ending: number; z?: number; velocity_z?: number };
export type Landing = { slot: number; ending: number; time: number; x: number; y: number };
export type Setting = { radius: number; uphill_x: number; uphill_y: number };
export type Course = { settings: Setting[] };
export type Wobble = { angle: number; speed: number; place: number };
export type Sequel = { uses_turn: boolean; goes_on: boolean };
export type Projection = { origin: Pair; pixel: Pair; scale: number; recession: number };

export declare const kernels: {
  ENDINGS: string[];
  ROLLING: number;
  STOPPED: number;
  MOST_CONTACTS: number;
  Setting: Kind<Setting>;
  Boundary: Kind<Table>;
  Hole: Kind<Table>;
  Cell: Kind<Table>;
  World: Kind<Table>;
  Contact: Kind<Table>;
  Ball: Kind<Marble>;
  FastMarble: Kind<Marble>;
  Start: Kind<Start>;
  Landing: Kind<Landing>;
  placeFlat(course: Course, marble: Marble, start: Start): void;
  stepFlat(course: Course, marble: Marble): void;
  placeSolid(course: Course, world: Table, ball: Marble, start: Start): void;
  stepSolid(course: Course, world: Table, ball: Marble, contacts: Table[]): number;
  record(setting: Setting, marble: Marble, landing: Landing): void;
  onTable(setting: Setting, x: number, y: number): Pair;
  startOf(x: number, y: number, angle: number, speed: number, metres: number, ...uphill: Pair): [...Pair, ...Pair];
  wobbled(angle: number, speed: number, place: number, by: Wobble, line: number, shares: number[]): [...Pair, number];
  nextTotal(total: number, multiply: number, gain: number): number;
  nextTurn(sequel: Sequel, turnsLeft: number, retries: number, limit: number): Pair;
  linesReached(rising: { least: number }[], total: number): number;
  inPerspective(view: Projection, x: number, y: number): [...Pair, number];
};
