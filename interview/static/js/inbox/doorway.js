// Leads from a notification to its row, in a browser that has been to the list.
import { $ } from "#js/dom.js";
import { kept } from "#js/kept.js";

const key = kept("returnKey");
const way = key ? await fetch(`../return/${key}`, { method: "HEAD" }).catch(() => undefined) : undefined;
if (way?.ok) location.replace(way.url + location.hash);
else $("main").hidden = false;
