// Shows the journal lines that changed a figure, and gives the GM the form that corrects it.
import { Dialog } from "../../ui/dialog.js";
import { h, html } from "../../ui/html.js";
import { errorMessage, lazy, useLoad } from "../../ui/load.js";
import { titled } from "../../ui/words.js";
import { lineList } from "../journal/lines.js";
import { useTable, viewpointQuery } from "../state/context.js";

const Correction = lazy(async () => (await import("../gm/correction.js")).Correction);

/** @param {{ subject: import("./figure.js").Figure, beside: DOMRect }} props */
export function FigureDialog({ subject, beside }) {
  const { panels, view, rulebook, viewpoint, api, close } = useTable();
  const { kind, name, detail } = subject;
  const about = [kind, name, detail].filter((part) => part !== undefined).join(":");
  /** @type {{ value?: Wire.Page, error?: Error }} */
  const { value, error } = useLoad(
    () => api(`/why${viewpointQuery(viewpoint, { about, at: String(view.seq) })}`),
    [about],
  );
  const lines = value?.journal;
  const what = kind === "points" ? rulebook?.currency : titled(detail ?? kind);
  const title = kind === "lead" ? `${detail} vs ${name}` : `${name || "The GM"}: ${what}`;
  return h(
    Dialog,
    { title, beside, onClose: close },
    panels.you.role === "gm" && h(Correction, { subject }),
    html`<h3 class="eyebrow">How it came to this</h3>`,
    errorMessage(error),
    lines &&
      (lines.length ? lineList(lines, true) : html`<p class="muted">Nothing has changed it.</p>`),
  );
}
