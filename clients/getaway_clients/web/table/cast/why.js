// Why a figure is what it is: the journal lines that made it.
import { Dialog } from "../../ui/dialog.js";
import { h, html } from "../../ui/html.js";
import { lazy, problem, useLoad } from "../../ui/load.js";
import { titled } from "../../ui/words.js";
import { through, useTable } from "../context.js";
import { sentences } from "../journal/lines.js";

const Correction = lazy(async () => (await import("../gm/correction.js")).Correction);

/** @param {{ subject: import("./figure.js").Figure, beside: DOMRect }} props */
export function FigureDialog({ subject, beside }) {
  const { panels, view, rulebook, lens, api, close } = useTable();
  const { kind, name, detail } = subject;
  const about = [kind, name, detail].filter((part) => part !== undefined).join(":");
  /** @type {{ value?: Wire.Page, error?: Error }} */
  const { value, error } = useLoad(
    () => api(`/why${through(lens, { about, at: String(view.seq) })}`),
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
    problem(error),
    lines &&
      (lines.length ? sentences(lines, true) : html`<p class="muted">Nothing has changed it.</p>`),
  );
}
