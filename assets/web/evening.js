// What has happened at one board: the player's games, the showers' and every roll.

/** @import { Board, Mood } from "./board.js" */
/** @import { Landing } from "./kernels.js" */
/** @import { Shot } from "./shots.js" */
import { kernels } from "./kernels.js";
import { Ledger } from "./ledger.js";

/** A page has one for each currency, whichever boards are played. */
export class Wallet {
  /** @param {Board[]} boards those in its currency */
  constructor(boards) {
    this.money = boards[0].money;
    this.full = Math.max(...boards.map((board) => board.wallet));
    this.cash = this.full;
    /** @type {Map<string, number>} */
    this.toys = new Map();
  }

  /** @param {number} amount */
  add(amount) {
    this.cash = Number((this.cash + amount).toPrecision(12)); // so that cents stay whole
  }
}

export class Evening {
  /** @param {Board} board @param {Wallet} wallet @param {boolean} isHidden */
  constructor(board, wallet, isHidden) {
    this.board = board;
    this.wallet = wallet;
    this.own = new Ledger(board.rules);
    this.showers = new Ledger(board.rules);
    /** By slot number. */
    this.counts = board.slots.map(() => 0);
    this.hasPaid = false;
    this.isHidden = isHidden;
    this.guess = "";
    /** @type {string[]} */
    this.rows = [];
  }

  /** Takes the stake if a game is to begin. Returns whether that took a new wallet. */
  pay() {
    const { wallet, hasPaid } = this;
    const isBroke = !hasPaid && wallet.cash < this.board.rules.stake;
    if (isBroke) wallet.cash = wallet.full;
    if (!hasPaid) wallet.add(-this.board.rules.stake);
    this.hasPaid = true;
    return isBroke;
  }

  /** @param {Landing} landing */
  isStuck(landing) {
    return landing.ending === kernels.STOPPED && this.board.rules.isStuckShotAgain;
  }

  /** @param {Landing} landing */
  count(landing) {
    if (!this.isStuck(landing)) this.counts[landing.slot] += 1;
  }

  /** @param {Shot} shot @param {Landing} landing */
  addShower(shot, landing) {
    this.keep(shot, landing, "shower", "casual");
    if (!this.isStuck(landing)) this.showers.add(this.board.slots[landing.slot].outcome);
  }

  /**
   * Scores the player's shot, and says how it went. `won` is the whole game's cash and toys once it is over.
   * @param {Shot} shot @param {Landing} landing @param {string} hand
   * @returns {{ mood: Mood, words: string, won?: number[] }}
   */
  addOwn(shot, landing, hand) {
    this.keep(shot, landing, "player", hand);
    if (this.isStuck(landing)) return { mood: "retry", words: "Stuck. Shoot again" };
    this.count(landing);
    const { own, wallet } = this;
    const { outcomes, slots, rules } = this.board;
    const index = slots[landing.slot].outcome;
    const before = own.game;
    const after = own.add(index);
    const { worth, isJackpot } = outcomes[index];
    const { sequel, multiply, gains } = rules.moves[index];
    wallet.add(after.held[1] - before.held[1]);
    const won = after.turnsLeft ? undefined : after.held.slice(1);
    this.hasPaid = !won;
    rules.toys.forEach((toy, kind) => {
      if (won?.[kind + 1]) wallet.toys.set(toy, (wallet.toys.get(toy) ?? 0) + won[kind + 1]);
    });
    if (after.held[0] < before.held[0]) return { mood: "loss", words: worth, won };
    if (after.held[0] > before.held[0] || gains.slice(2).some(Boolean)) {
      const isBest = own.lineOf(after)?.isBest && !own.lineOf(before)?.isBest;
      return { mood: isJackpot || isBest ? "jackpot" : "win", words: worth, won };
    }
    if (sequel.uses_turn && !sequel.goes_on) return { mood: "loss", words: "Game over", won };
    if (after.retries) return { mood: "retry", words: "Shoot again", won };
    const nothing = rules.lines.length ? "No points" : "No prize";
    return { mood: "nothing", words: multiply === 1 ? nothing : `${worth}, of nothing yet`, won };
  }

  /** @param {Shot} shot @param {Landing} landing @param {string} source @param {string} hand */
  keep({ launch }, landing, source, hand) {
    const { cells, rolling } = this.board;
    const end = [landing.time, ...[landing.x, landing.y].map((each) => each / (rolling?.metres ?? 1))];
    const row = [
      this.rows.length + 1,
      launch?.angle,
      launch?.speed,
      cells.at(this.isStuck(landing) ? -1 : landing.slot),
      kernels.ENDINGS[landing.ending],
      ...end.map((each) => each.toFixed(6)),
      launch?.place,
      source,
      launch && hand,
      rolling?.engine,
    ];
    this.rows.push(row.join(","));
  }

  /** The mark at the start tells a spreadsheet that it is UTF-8. */
  get shotsFile() {
    const header = "\ufeffshot,angle,speed,outcome,slot,ending,time,x,y,place,source,player,engine";
    return `${[header, ...this.rows].join("\n")}\n`;
  }
}
