// Starts the page. No other script does anything on being imported, and one that throws stops no other.
import * as actions from "#js/actions.js";
import * as attachments from "#js/attachments.js";
import * as branching from "#js/branching.js";
import * as direction from "#js/direction.js";
import { $, find } from "#js/dom.js";
import * as focus from "#js/focus.js";
import * as keyboard from "#js/keyboard.js";
import * as notices from "#js/notices.js";
import { Page } from "#js/page.js";
import * as problems from "#js/problems.js";
import * as progress from "#js/progress.js";
import * as submit from "#js/submit.js";
import * as textField from "#js/text-field.js";
import * as tools from "#js/tools.js";
import { addWords } from "#js/words.js";

/** @typedef {{mount: (page: Page) => unknown}} Behaviour */

/** @param {Page} page @param {(Behaviour | void)[]} behaviours */
function mountAll(page, behaviours) {
  for (const behaviour of behaviours) {
    try {
      behaviour?.mount(page);
    } catch (error) {
      reportError(error);
    }
  }
}

/** @type {import("#js/page.js").PageData} */
const data = JSON.parse($("#page-data").textContent);
addWords(data.words);

/** @type {Map<string, import("#js/question.js").QuestionType>} */
const types = new Map([["", textField]]);
// The page has brought all of these.
const [assistant] = await Promise.all([
  find("#assistant-data") && import("#js/assistant/main.js").catch(reportError),
  ...data.types.map((name) =>
    import(`#js/questions/${name}.js`).then((type) => types.set(name, type), reportError),
  ),
]);

const page = new Page(data, types);
// These paint the cards, so they listen before the draft comes in.
mountAll(page, [actions, tools, attachments, problems]);
const items = new Map(data.items.map((item) => [item.id, item]));
for (const [id, question] of page.questions) question.start(items.get(id), page.autosave.entries.get(id));
mountAll(page, [branching, progress, assistant, focus, keyboard, direction, notices, submit]);
document.documentElement.dataset.mounted = "";
dispatchEvent(new Event("mounted"));
performance.mark("mounted"); // For the benchmark and for profiles.

// What the first key doesn't need runs only now. The stream opens last.
const later = [
  ...(data.viaInbox ? ["inbox"] : []),
  "ending",
  ...(data.state.round ? ["rounds"] : []),
  "countdown",
  "queue",
  "copy",
  "connection",
];
page.started = Promise.all(later.map((name) => import(`#js/later/${name}.js`).catch(() => {}))).then(
  (behaviours) => mountAll(page, behaviours),
);
await page.started;

// What not every form has.
const optional = [
  find("#outline") && import("#js/on-demand/outline.js"),
  find(".media, .diagram") && import("#js/media/main.js"),
];
for (const loading of optional) mountAll(page, [await loading?.catch(() => {})]);
