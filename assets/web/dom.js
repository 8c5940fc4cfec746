// The page's elements. Text is only ever set as text, so that a name cannot become markup.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const isChecked = (id) => /** @type {HTMLInputElement} */ (byId(id)).checked;

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @param {string} color */
export function swatch(color) {
  const dot = element("i", "swatch");
  dot.style.background = color;
  return dot;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** With cents only if it has any. @param {{ money: [string, string] }} currency @param {number} amount */
export function moneyText({ money: [before, after] }, amount) {
  const size = Number(Math.abs(amount).toPrecision(12));
  const digits = size.toLocaleString("en", { minimumFractionDigits: size % 1 ? 2 : 0, maximumFractionDigits: 6 });
  return `${amount < 0 ? "-" : ""}${before}${digits}${after}`;
}
