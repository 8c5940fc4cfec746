// A run of games. What a shot does to a game comes from the translated rules.

/** @import { Line, Rules } from "./board.js" */
import { kernels } from "./kernels.js";

/**
 * `held` is the game's total, its cash and each of its toys.
 * @typedef {{ turnsLeft: number, retries: number, held: number[] }} Game
 */

export class Ledger {
  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    this.game = this.newGame();
    /** Finished games, and what they have cost the house. */
    this.games = 0;
    this.paid = 0;
  }

  /** @returns {Game} */
  newGame() {
    return { turnsLeft: this.rules.turns, retries: 0, held: this.rules.moves[0].gains.map(() => 0) };
  }

  /** @param {Game} game @returns {Line | undefined} */
  lineOf(game) {
    return this.rules.lines[kernels.linesReached(this.rules.lines, game.held[0]) - 1];
  }

  /**
   * Returns the game after a shot. If that is over, the next has begun.
   * @param {number} outcome
   */
  add(outcome) {
    const { sequel, multiply, gains } = this.rules.moves[outcome];
    const before = this.game;
    const [turnsLeft, retries] = kernels.nextTurn(sequel, before.turnsLeft, before.retries, this.rules.retryLimit);
    const held = before.held.map((amount, kind) => kernels.nextTotal(amount, multiply, gains[kind]));
    const game = { turnsLeft, retries, held };
    this.game = turnsLeft ? game : this.newGame();
    if (!turnsLeft) {
      const line = this.lineOf(game);
      if (line) game.held = [held[0], ...line.won];
      this.games += 1;
      this.paid += this.rules.lines.length ? (line?.prize ?? 0) : held[0];
    }
    return game;
  }

  /** The share of the stakes that the house has kept, or NaN before the first game. */
  get edge() {
    return 1 - this.paid / (this.games * this.rules.stake);
  }
}
