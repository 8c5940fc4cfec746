// The wallet, the prizes and the lesson, beside the table.

/** @import { Board } from "./board.js" */
/** @import { Evening, Wallet } from "./evening.js" */
import { byId, counted, element, moneyText, swatch } from "./dom.js";

const MOST_ROWS = 40;
/** A toy's cost is the house's secret, which the edge of a single game would give away. */
const GAMES_TO_HIDE_COSTS = 10;

/** @param {Wallet[]} wallets */
export function showWallets(wallets) {
  byId("cash").textContent = wallets.map((wallet) => moneyText(wallet, wallet.cash)).join(" · ");
}

/** @param {Evening} evening */
export function showGame(evening) {
  const { board, own, wallet } = evening;
  const { rules } = board;
  const { game } = own;
  showWallets([wallet]);
  const toys = [...wallet.toys].map(([toy, count]) => `${count.toLocaleString("en")} × ${toy}`);
  byId("toys").textContent = toys.length ? `You have won ${toys.join(", ")}.` : "";
  byId("stake").textContent = moneyText(board, rules.stake);
  byId("turns").textContent = String(game.turnsLeft);
  byId("so-far").textContent = rules.lines.length
    ? counted(game.held[0], "point")
    : winningsText(board, game.held.slice(1)) || moneyText(board, 0);
  const lines = rules.lines.map((line) =>
    element("li", line === own.lineOf(game) ? "lit" : "", element("span", "", line.span), element("b", "", line.text)),
  );
  const outcomes = listedOutcomes(evening, [board.rolling ? "byMarble" : "byArea"]).map(({ name, worth, tag, color }) =>
    element("li", "", element("b", "", swatch(color), tag ? `${worth}, ${tag}` : worth), element("span", "", name)),
  );
  byId("lines").replaceChildren(...lines.reverse());
  byId("outcomes").replaceChildren(...outcomes);
}

/** @param {Board} board @param {number[]} won the cash, and then each toy */
export function winningsText(board, [cash, ...toys]) {
  const named = toys.map((count, kind) => count && `${count} × ${board.rules.toys[kind]}`);
  return [cash && moneyText(board, cash), ...named].filter(Boolean).join(", ");
}

/**
 * The miss is left out while it has not been seen and these methods give it no chance.
 * @param {Evening} evening @param {("byArea" | "byMarble")[]} methods
 */
function listedOutcomes({ board: { outcomes, listed, slots }, counts }, methods) {
  const miss = slots[0].outcome;
  const isSeen = slots.some(({ outcome }, slot) => outcome === miss && counts[slot]);
  const canMiss = isSeen || methods.some((method) => outcomes[miss][method]?.[0]);
  const shown = listed.filter((index) => canMiss || index !== miss);
  return shown.slice(0, MOST_ROWS).map((index) => outcomes[index]);
}

/** @param {number} share */
const wholePercent = (share) => `${(Math.round(100 * share) || 0).toLocaleString("en")}%`;

/** @param {Evening} evening */
export function showLesson(evening) {
  const { board, own, showers, isHidden, guess } = evening;
  byId("lesson").classList.toggle("is-hidden", isHidden);
  byId("guessed").textContent = guess && `You guessed ${guess}%.`;
  const { area, marble, interval } = isHidden ? { area: "?", marble: "?", interval: "" } : board.edges;
  byId("by-area").textContent = area;
  byId("by-marble").textContent = marble;
  byId("interval").textContent = interval;
  for (const [id, ledger] of Object.entries({ own, showers })) {
    const isKnown = ledger.games >= (board.rules.toys.length ? GAMES_TO_HIDE_COSTS : 1);
    byId(`${id}-edge`).textContent = isHidden ? "?" : isKnown ? wholePercent(ledger.edge) : "–";
    byId(`${id}-games`).textContent = counted(ledger.games, "game");
  }
  showChances(evening);
}

/** What has been seen is never rounded to nothing. @param {number} share @param {number} shots */
function seenPercent(share, shots) {
  const percent = 100 * share;
  return `${percent && percent < 0.95 ? percent.toPrecision(1) : percent.toFixed(shots < 1000 ? 0 : 1)}%`;
}

/** @param {Evening} evening */
function showChances(evening) {
  const { board, counts, isHidden } = evening;
  const shots = counts.reduce((sum, count) => sum + count);
  byId("seen").textContent = `${shots.toLocaleString("en")} seen`;
  const seen = board.outcomes.map(() => 0);
  counts.forEach((count, slot) => {
    seen[board.slots[slot].outcome] += count / (shots || 1);
  });
  const rows = listedOutcomes(evening, ["byArea", "byMarble"]).map((outcome) => {
    const share = seen[board.outcomes.indexOf(outcome)];
    const bars = {
      area: isHidden ? null : outcome.byArea,
      marble: isHidden ? null : outcome.byMarble,
      seen: shots ? [share, seenPercent(share, shots)] : null,
    };
    const drawn = Object.entries(bars).map(([kind, chance]) => {
      const bar = element("i", "");
      bar.style.width = `${70 * Number(chance?.[0])}%`;
      return chance ? element("div", `bar ${kind}`, bar, String(chance[1])) : "";
    });
    const title = element("span", "", swatch(outcome.color), outcome.name || outcome.worth);
    return element("li", "", title, element("div", "", ...drawn));
  });
  byId("bars").replaceChildren(...rows);
}
