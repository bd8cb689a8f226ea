/** The `/interview` command. */

/** @import { ExtensionCommandContext } from "@earendil-works/pi-coding-agent" */
/** @import { Interviews } from "./interviews.js" */
/** @import { Row } from "./wire.js" */

import { plain } from "./rendering.js";

/**
 * Lets the person pick an interview: an open one is shown, and an unfinished one is asked again.
 * @param {Interviews} interviews
 * @param {ExtensionCommandContext} ctx
 */
export async function pickInterview(interviews, ctx) {
  if (!ctx.hasUI)
    throw new Error("/interview needs pi's UI. Without one, have the model call the interview tool.");
  const { rows } = /** @type {{ rows: Row[] }} */ (await interviews.run({ do: "list" }, ctx));
  if (!rows.length) return ctx.ui.notify("There are no open or unfinished interviews.", "info");
  const labels = rows.map(label);
  const row = rows[labels.indexOf((await ctx.ui.select("Interviews", labels)) ?? "")];
  if (!row) return;
  if (row.status === "open") {
    // Not awaited: with some launchers the child has to last as long as the form does.
    interviews.show(row.id, ctx);
  } else {
    const reply = await interviews.runInBackground({ do: "resume", id: row.id }, ctx);
    ctx.ui.notify(plain(reply.type === "open" ? reply.notice : reply.report.text), "info");
  }
}

/** @param {Row} row */
function label({ id, status, title, created }) {
  return plain(`${title} · ${status} · ${created.slice(5, 16).replace("T", " ")} · ${id}`);
}
