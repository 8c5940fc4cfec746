// What lightyear/ui/web/board_data.py puts in a page. Lengths are in the board's units.

import type { Projection, Sequel, Wobble } from "./kernels.js";

export type Pair = [number, number];
export type Launch = { angle: number; speed: number; place: number };
export type Mood = "jackpot" | "win" | "nothing" | "loss" | "retry";

/** A share of shots, and its text to the digits that it has earned. */
type Chance = [number, string];

export type Outcome = {
  /** Empty if it would only repeat the worth. */
  name: string;
  worth: string;
  tag: string;
  color: string;
  isJackpot: boolean;
  byArea: Chance;
  byMarble: Chance | null;
};

export type Line = { least: number; prize: number; won: number[]; span: string; text: string; isBest: boolean };

export type Rules = {
  stake: number;
  turns: number;
  retryLimit: number;
  isStuckShotAgain: boolean;
  toys: string[];
  /** One for each outcome. `gains` are for the game's total, its cash and each toy. */
  moves: { sequel: Sequel; multiply: number; gains: number[] }[];
  lines: Line[];
};

export type Launcher = { at: Pair; to: Pair | null; angle: Pair; speed: Pair; length: number };

export type Rolling = {
  engine: "fast" | "3d";
  metres: number;
  hasPegs: boolean;
  launcher: Launcher;
  hands: Record<string, Wobble>;
  /** The engine's tables, compressed and in base 64. */
  tables: Record<string, string>;
};

export type Darts = { seconds: number; places: Record<number, Pair[]> };

export type Picture = {
  url: string;
  size: Pair;
  projection: Projection;
  bulbs: Pair[];
  wheel: { url: string; middle: Pair; radius: number } | null;
};

export type Board = {
  name: string;
  author: string;
  /** What stands before and after an amount. */
  money: [string, string];
  wallet: number;
  kind: "slingshot" | "plunger" | "chute" | "drop" | "dart" | "spin";
  rulesInWords: string[];
  rules: Rules;
  outcomes: Outcome[];
  /** The indexes of the outcomes that some slot has, the best first, and then the miss's. */
  listed: number[];
  /** By slot number. The misses are number 0. */
  slots: { outcome: number; area: number; at: Pair; radius: number }[];
  /** The outcome and the slot as a shots file has them, by slot number. The last is for a stuck marble. */
  cells: string[];
  edges: { area: string; marble: string; interval: string };
  picture: Picture;
  rolling: Rolling | null;
  darts: Darts | null;
};

export type Page = { boards: Board[]; hideAnswers: boolean; sounds: Record<string, string> };
