// Starts the page. No other script does anything on being imported, and one that throws stops no other.
import * as actions from "./actions.js";
import * as attachments from "./attachments.js";
import * as branching from "./branching.js";
import { $, find } from "./dom.js";
import * as focus from "./focus.js";
import * as keyboard from "./keyboard.js";
import * as notices from "./notices.js";
import { Page } from "./page.js";
import * as problems from "./problems.js";
import * as progress from "./progress.js";
import * as submit from "./submit.js";
import * as textField from "./text-field.js";
import * as tools from "./tools.js";
import { addWords } from "./words.js";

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

/** @type {import("./page.js").PageData} */
const data = JSON.parse($("#page-data").textContent);
addWords(data.words);

/** @type {Map<string, import("./question.js").QuestionType>} */
const types = new Map([["", textField]]);
// The head has preloaded all of these.
const [assistant] = await Promise.all([
  find("#assistant-data") && import("./assistant/main.js").catch(reportError),
  ...data.types.map((name) =>
    import(`./questions/${name}.js`).then((type) => types.set(name, type), reportError),
  ),
]);

const page = new Page(data, types);
// These paint the cards, so they listen before the draft comes in.
mountAll(page, [actions, tools, attachments, problems]);
const items = new Map(data.items.map((item) => [item.id, item]));
for (const [id, question] of page.questions) question.start(items.get(id), page.autosave.entries.get(id));
mountAll(page, [branching, progress, assistant, focus, keyboard, notices, submit]);
document.documentElement.dataset.mounted = "";
performance.mark("mounted"); // For the benchmark and for profiles.

// Every file is a request, so what the first key doesn't need is fetched only now. The stream opens last.
const later = [
  ...(data.viaInbox ? ["inbox"] : []),
  "ending",
  ...(data.state.round ? ["rounds"] : []),
  "countdown",
  "queue",
  "copy",
  "connection",
];
page.started = Promise.all(later.map((name) => import(`./later/${name}.js`).catch(() => {}))).then(
  (behaviours) => mountAll(page, behaviours),
);
await page.started;

// What not every form has.
const optional = [
  find("#outline") && import("./on-demand/outline.js"),
  find(".media, .diagram") && import("./media/main.js"),
];
for (const loading of optional) mountAll(page, [await loading?.catch(() => {})]);
