// The filter over a long list of options. The digits follow the rows that it leaves, unless those are numbers.
import { $, $$, find, setText } from "#js/dom.js";
import { announce, t } from "#js/words.js";

const UNDECOMPOSED = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ς: "σ" };

/** Without case, width or accents. The marks of other scripts make other letters, and stay. @param {string} text */
function fold(text) {
  let folded = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "");
  for (const [letter, plain] of Object.entries(UNDECOMPOSED)) folded = folded.replaceAll(letter, plain);
  return folded.normalize("NFC");
}

/** Whether a text has every word of a query. @param {string} text @param {string} query */
export function matches(text, query) {
  const folded = fold(text);
  return fold(query)
    .split(/\s+/)
    .every((word) => folded.includes(word));
}

/** Hides the rows that don't match. The write-in always stays. @param {HTMLElement} card @param {string} query */
export function applyFilter(card, query) {
  let count = 0;
  const arePlaces = !find(".filter[data-numbers]", card);
  for (const row of $$(".option", card)) {
    const label = row.matches(".write-in") ? undefined : find("label", row);
    row.hidden = label !== undefined && !matches(label.textContent, query);
    if (arePlaces && !row.hidden && count < 9) row.dataset.digit = `${count + 1}`;
    else if (arePlaces) delete row.dataset.digit;
    if (!row.hidden && label) count += 1;
  }
  setText($(".no-match", card), count ? "" : t("script.no_match"));
  announce(t("script.matches", { count }));
}
