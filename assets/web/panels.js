// The wallet, the prizes and the lesson, beside the table.

/** @import { Board } from "./board.js" */
/** @import { Evening, Wallet } from "./evening.js" */
/** @import { Ledger } from "./ledger.js" */
import { byId, counted, element, moneyText, swatch } from "./dom.js";

const MOST_ROWS = 40;
/** A toy's cost is the house's secret, which the edge of a single game would give away. */
const GAMES_TO_HIDE_COSTS = 10;

/** @param {Board} board @param {Wallet} wallet */
export function showWallet(board, wallet) {
  byId("cash").textContent = moneyText(board, wallet.cash);
  const toys = [...wallet.toys].map(([toy, count]) => `${count.toLocaleString("en")} × ${toy}`);
  byId("toys").textContent = toys.length ? `You have won ${toys.join(", ")}.` : "";
}

/** @param {Evening} evening */
export function showGame({ board, own, wallet }) {
  const [{ rules }, { game }] = [board, own];
  showWallet(board, wallet);
  byId("stake").textContent = moneyText(board, rules.stake);
  byId("turns").textContent = String(game.turnsLeft);
  byId("so-far").textContent = rules.lines.length
    ? counted(game.held[0], "point")
    : winningsText(board, game.held.slice(1)) || moneyText(board, 0);
  const lines = rules.lines.map((line) =>
    element("li", line === own.lineOf(game) ? "lit" : "", element("span", "", line.span), element("b", "", line.text)),
  );
  const outcomes = possibleOutcomes(board).map(({ name, worth, tag, color }) =>
    element("li", "", element("span", "", swatch(color), name), element("b", "", tag ? `${worth}, ${tag}` : worth)),
  );
  byId("lines").replaceChildren(...lines.reverse());
  byId("outcomes").replaceChildren(...outcomes);
}

/** @param {Board} board @param {number[]} won the cash, and then each toy */
export function winningsText(board, [cash, ...toys]) {
  const named = toys.map((count, kind) => count && `${count} × ${board.rules.toys[kind]}`);
  return [cash && moneyText(board, cash), ...named].filter(Boolean).join(", ");
}

/** @param {Board} board */
const possibleOutcomes = (board) => board.outcomes.filter((each) => each.isPossible).slice(0, MOST_ROWS);

/** @param {number} share */
const wholePercent = (share) => `${(Math.round(100 * share) || 0).toLocaleString("en")}%`;

/** @param {Evening} evening */
export function showLesson({ board, own, showers, counts, isHidden, guess }) {
  byId("lesson").classList.toggle("is-hidden", isHidden);
  byId("guessed").textContent = guess && `You guessed ${guess}%.`;
  const { area, marble, interval } = isHidden ? { area: "?", marble: "?", interval: "" } : board.edges;
  byId("by-area").textContent = area;
  byId("by-marble").textContent = marble;
  byId("interval").textContent = interval;
  for (const [id, ledger] of /** @type {[string, Ledger][]} */ ([
    ["own", own],
    ["showers", showers],
  ])) {
    const isKnown = ledger.games >= (board.rules.toys.length ? GAMES_TO_HIDE_COSTS : 1);
    byId(`${id}-edge`).textContent = isHidden ? "?" : isKnown ? wholePercent(ledger.edge) : "–";
    byId(`${id}-games`).textContent = counted(ledger.games, "game");
  }

  const shots = counts.reduce((sum, count) => sum + count);
  byId("seen").textContent = `${shots.toLocaleString("en")} seen`;
  const seen = board.outcomes.map(() => 0);
  counts.forEach((count, slot) => {
    seen[board.slots[slot].outcome] += count / (shots || 1);
  });
  const rows = possibleOutcomes(board).map((outcome) => {
    const share = seen[board.outcomes.indexOf(outcome)];
    const bars = {
      area: isHidden ? null : outcome.byArea,
      marble: isHidden ? null : outcome.byMarble,
      seen: shots ? [share, `${(100 * share).toFixed(shots < 1000 ? 0 : 1)}%`] : null,
    };
    const drawn = Object.entries(bars).map(([kind, chance]) => {
      const bar = element("i", "");
      bar.style.width = `${70 * Number(chance?.[0])}%`;
      return chance ? element("div", `bar ${kind}`, bar, String(chance[1])) : "";
    });
    return element("li", "", element("span", "", swatch(outcome.color), outcome.name), element("div", "", ...drawn));
  });
  byId("bars").replaceChildren(...rows);
}
