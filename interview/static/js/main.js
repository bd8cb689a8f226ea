// Starts the page. No other script does anything on being imported, and one that throws stops no other.
import * as actions from "#js/actions.js";
import * as attachments from "#js/attachments.js";
import * as branching from "#js/branching.js";
import * as connection from "#js/connection.js";
import * as copy from "#js/copy.js";
import * as countdown from "#js/countdown.js";
import * as direction from "#js/direction.js";
import { $ } from "#js/dom.js";
import * as ending from "#js/ending.js";
import * as focus from "#js/focus.js";
import { greet } from "#js/joined/framed.js";
import * as keyboard from "#js/keyboard.js";
import { expect, isFramed } from "#js/line.js";
import * as notices from "#js/notices.js";
import { Page } from "#js/page.js";
import * as problems from "#js/problems.js";
import * as progress from "#js/progress.js";
import * as queue from "#js/queue.js";
import { takeViewerKey } from "#js/server.js";
import * as submit from "#js/submit.js";
import * as textField from "#js/text-field.js";
import * as tools from "#js/tools.js";
import * as wayBack from "#js/way-back.js";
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
expect(data.challenge);
takeViewerKey();

// What not every form has. The page's head has had the browser fetch these beside the rest.
/** @type {Map<string, import("#js/question.js").QuestionType>} */
const types = new Map([["", textField]]);
const [features] = await Promise.all([
  Promise.all(data.features.map((name) => import(`#js/${name}`).catch(reportError))),
  isFramed && greet(),
  ...data.types.map((name) =>
    import(`#js/questions/${name}.js`).then((type) => types.set(name, type), reportError),
  ),
]);

const page = new Page(data, types);
// These paint the cards, so they listen before the draft comes in.
mountAll(page, [actions, tools, attachments, problems]);
const items = new Map(data.items.map((item) => [item.id, item]));
for (const [id, question] of page.questions) question.start(items.get(id), page.autosave.entries.get(id));
mountAll(page, [branching, progress, ending, ...features, focus, keyboard, direction, notices, submit]);
mountAll(page, [countdown, queue, wayBack, copy, connection]);
page.setState(data.state);
// The form shows only now, so whatever shows takes keys.
document.documentElement.dataset.mounted = String(performance.now());
performance.mark("mounted"); // For the benchmark and for profiles.
