// The page: its gallery of boards, and the buttons round the one in play.

/** @import { Page } from "./board.js" */
import { byId, element, moneyText } from "./dom.js";
import { Engine } from "./engine.js";
import { Evening, Wallet } from "./evening.js";
import { showWallets } from "./panels.js";
import { Play } from "./play.js";
import { Sounds } from "./sound.js";
import { loadImage, Table } from "./table.js";

const page = /** @type {Page} */ (JSON.parse(byId("data").textContent ?? ""));
/** @type {Map<string, Wallet>} */
const walletByCurrency = new Map();
const evenings = page.boards.map((board) => {
  const currency = String(board.money);
  const wallet =
    walletByCurrency.get(currency) ?? new Wallet(page.boards.filter((each) => String(each.money) === currency));
  walletByCurrency.set(currency, wallet);
  return new Evening(board, wallet, page.hideAnswers);
});
const speaker = new Sounds(page.sounds);
const tableCanvas = /** @type {HTMLCanvasElement} */ (byId("table"));
/** @type {Play | undefined} */
let inPlay;

/** @param {Evening} evening */
async function openBoard(evening) {
  const { name, author, picture, rolling, rulesInWords } = evening.board;
  const urls = [picture.url, ...(picture.wheel ? [picture.wheel.url] : [])];
  const [engine, images] = await Promise.all([rolling && Engine.load(rolling), Promise.all(urls.map(loadImage))]);
  const marble = engine ? engine.setting.radius / engine.rolling.metres : 0;
  byId("name").textContent = name;
  byId("author").textContent = author && `by ${author}`;
  byId("rules").replaceChildren(...rulesInWords.map((rule) => element("li", "", rule)));
  inPlay?.leave();
  inPlay = new Play(evening, engine, new Table(tableCanvas, evening.board, marble, images), speaker);
  Object.assign(document.body.dataset, { screen: "board", kind: evening.board.kind });
  tableCanvas.focus();
}

function openGallery() {
  inPlay?.leave();
  showWallets([...walletByCurrency.values()]);
  inPlay = undefined;
  byId("name").textContent = document.title;
  byId("author").textContent = "";
  document.body.dataset.screen = "gallery";
}

/** @param {Evening} evening */
function cardFor(evening) {
  const { board } = evening;
  const picture = Object.assign(new Image(), { loading: "lazy", alt: "", src: board.picture.url });
  const words = [board.author && `by ${board.author}`, `${moneyText(board, board.rules.stake)} a game`];
  const card = element("button", "card", picture, element("b", "", board.name));
  card.append(...words.map((each) => element("span", "", each)));
  card.addEventListener("click", () => openBoard(evening));
  return card;
}

function saveRolls() {
  if (!inPlay) return;
  const { board, rows, shotsFile } = inPlay.evening;
  if (!rows.length) return inPlay.say("There are no rolls to save yet.");
  const href = URL.createObjectURL(new Blob([shotsFile], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: `${board.name} rolls.csv` }).click();
}

/** On a small screen one panel at a time opens under the table. @param {HTMLElement} tab */
function togglePanel(tab) {
  const opened = document.body.dataset.opened === tab.dataset.panel ? "" : tab.dataset.panel;
  document.body.dataset.opened = opened;
  for (const each of byId("tabs").children) each.setAttribute("aria-expanded", String(!!opened && each === tab));
}

addEventListener("click", ({ target, detail }) => {
  if (!(target instanceof HTMLElement)) return;
  if (target.dataset.shower) inPlay?.pour(Number(target.dataset.shower));
  if (target.dataset.panel) togglePanel(target);
  // After a click the keys are the game's again. It waits, because a label then gives the focus to its box.
  if (detail && target.closest("button, summary, label:not([for])")) setTimeout(() => tableCanvas.focus());
});
byId("paths").addEventListener("change", () => inPlay?.wake());
byId("guessing").addEventListener("submit", (event) => {
  event.preventDefault();
  const box = /** @type {HTMLInputElement} */ (byId("guess"));
  if (inPlay) Object.assign(inPlay.evening, { isHidden: false, guess: String(box.valueAsNumber) });
  box.value = "";
  inPlay?.refresh();
  tableCanvas.focus();
});
byId("save").addEventListener("click", saveRolls);
byId("back").addEventListener("click", openGallery);
new ResizeObserver(() => inPlay?.wake()).observe(tableCanvas);

if (!("DecompressionStream" in globalThis)) byId("message").textContent = "This browser is too old for the game.";
else if (evenings.length === 1) openBoard(evenings[0]);
else {
  byId("back").hidden = false;
  byId("gallery").append(...evenings.map(cardFor));
  openGallery();
}
