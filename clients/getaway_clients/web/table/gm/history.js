// Gives the GM the ways to act on a past moment: rewind to it, fix it, or fork from it.
import { Button, icon } from "../../ui/button.js";
import { Dialog } from "../../ui/dialog.js";
import { h, html, inputValue, useState } from "../../ui/html.js";
import { errorMessage, useLoad } from "../../ui/load.js";
import { counted, listed } from "../../ui/words.js";
import { JournalLine, lineList } from "../journal/lines.js";
import { useAttempt, useTable } from "../state/context.js";
import { LinkBox } from "./invite.js";
import { ToolsDialog } from "./tools.js";

/** @import { Children } from "../../ui/html.js" */

const FRESH_DICE =
  "The preview ends here. Only the missing dice are rolled, when you fix it, and the journal marks them as fresh. One Undo takes the whole fix back.";

/** @param {string} text */
const warning = (text) => html`<p class="rule">${icon("warning")}<span>${text}</span></p>`;

/**
 * Shows what a change to the timeline would do, and sends it when the GM confirms.
 * @param {{
 *   title: string, verb: string, command: import("../../shared/socket.js").Command, wide?: boolean,
 *   preview: { value?: unknown, error?: Error, loading: boolean }, children?: Children,
 * }} props
 */
function PreviewDialog({ title, verb, command, wide, preview, children }) {
  const { connectionState, send, setViewpoint, close } = useTable();
  const { attempt, refusal } = useAttempt();
  async function confirm() {
    await send(command);
    setViewpoint(null);
    close();
  }
  const disabled = preview.loading || !preview.value || connectionState.busy;
  return h(
    Dialog,
    { title, wide, onClose: close },
    children,
    html`<footer>
      ${errorMessage(refusal ?? preview.error)}
      ${h(Button, { label: "Cancel", onClick: close })}
      ${h(Button, { label: verb, tone: "primary", disabled, onClick: () => attempt(confirm()) })}
    </footer>`,
  );
}

/**
 * Shows all that going back to a moment would undo.
 * @param {{ to: number, actions?: string[], title: string, verb: string, command: import("../../shared/socket.js").Command }} props
 */
export function RewindDialog({ to, actions = [], ...action }) {
  const { liveView, api } = useTable();
  /** @type {{ value?: Wire.RewindPreview, error?: Error, loading: boolean }} */
  const preview = useLoad(() => api(`/rewind/${to}`), [liveView.seq]);
  const { taken_back = [], brought_back = [], revealed = [], more } = preview.value ?? {};
  /** @type {(heading: string, lines: Wire.Line[]) => unknown} */
  const list = (heading, lines) =>
    lines.length > 0 &&
    html`<h3 class="eyebrow">${heading}</h3>
      ${lineList(lines.filter(({ kind }) => kind !== "roll").map((line) => ({ ...line, undone: false })))}`;
  return h(
    PreviewDialog,
    { ...action, preview },
    html`<p class="muted">Every screen follows. The lines stay in the journal, struck through.</p>
      ${actions.length > 0 && html`<p>These go with it: ${actions.join("; ")}.</p>`}
      ${revealed.length > 0 && warning(`The table has already seen ${listed(revealed)}. A rewind cannot make them forget.`)}
      ${list("Takes back", taken_back)}${list("Brings back", brought_back)}
      ${more && html`<p class="muted">And more besides.</p>`}`,
  );
}

/**
 * @param {Wire.Line[]} lines
 * @param {Wire.Line[]} others those that are not among these stand out
 */
const marked = (lines, others) =>
  html`<div class="lines">
    ${lines.map((line) => {
      const sentence = h(JournalLine, { line, dice: false });
      return others.some(({ text }) => text === line.text)
        ? sentence
        : html`<mark>${sentence}</mark>`;
    })}
  </div>`;

/** @param {Wire.Amendment} amendment */
export function AmendDialog({ at, offer, values }) {
  const { liveView, api } = useTable();
  const body = { at, offer, values };
  /** @type {{ value?: Wire.AmendPreview, error?: Error, loading: boolean }} */
  const preview = useLoad(() => api("/amend", { body }), [liveView.seq]);
  const { actions = [], stopped, fresh } = preview.value ?? {};
  const [correction, ...later] = actions;
  const changed = later.filter(({ after, differs }) => differs && after.length > 0);
  const others = later.filter(({ after }) => !after.length);
  return h(
    PreviewDialog,
    {
      title: "Fix the past?",
      verb: "Fix it",
      wide: true,
      command: { type: "amend", ...body },
      preview,
    },
    html`${lineList(correction?.after ?? [])}
    ${
      later.length > 0 &&
      html`<p>
        Of ${counted(later.length, "action")} since then, with the same choices and dice,
        ${" "}<b>${fresh && "at least "}${changed.length || "none"}</b> would come out differently${stopped && ", apart from those taken back"}.
      </p>`
    }
    ${changed.map(
      ({ before, after }) =>
        html`<div class="compare">
          <div class="panel"><h3 class="eyebrow">As it went</h3>${marked(before, after)}</div>
          <div class="panel"><h3 class="eyebrow">As it will be</h3>${marked(after, before)}</div>
        </div>`,
    )}
    ${fresh && warning(FRESH_DICE)}
    ${stopped && warning(stopped)}
    ${
      others.length > 0 &&
      html`<h3 class="eyebrow">${fresh ? "Then played again, as far as they still can be" : "Taken back"}</h3>
        ${lineList(others.flatMap(({ before }) => before.slice(0, 1)))}`
    }`,
  );
}

/** @param {{ at: number }} props */
function ForkDialog({ at }) {
  const { api, close } = useTable();
  const { attempt, refusal } = useAttempt();
  const [fork, setFork] = useState(/** @type {Wire.Created | null} */ (null));
  const make = () => attempt(api("/fork", { body: { at } }).then(setFork));
  const link = fork && `${location.origin}/gm/${fork.id}#${fork.tokens.gm}`;
  return h(
    Dialog,
    { title: "Fork from this moment", onClose: close },
    html`<p>
        A fork is a new encounter that starts here, with its own links and empty seats. This one is
        left as it is.
      </p>
      ${link && h(LinkBox, { url: link, label: "The fork's GM link" })}
      <footer>
        ${errorMessage(refusal)}
        ${
          link
            ? html`<a class="button primary" href=${link} target="_blank">Open the fork</a>`
            : h(Button, { label: "Make the fork", tone: "primary", onClick: make })
        }
      </footer>`,
  );
}

/** @param {{ viewpoint: import("../state/context.js").Viewpoint }} props */
export function HistoryTools({ viewpoint }) {
  const { liveView, setViewpoint, open } = useTable();
  const seq = viewpoint.seq ?? liveView.seq;
  const atHead = seq >= liveView.seq;
  const changeEyes = (/** @type {Event} */ event) =>
    setViewpoint({ ...viewpoint, eyes: inputValue(event) });
  return html`<select aria-label="Through whose eyes" value=${viewpoint.eyes} onChange=${changeEyes}>
      <option value="">The GM's eyes</option>
      ${liveView.panels.table?.seats.map(({ id, name }) => html`<option value=${id}>${name}'s eyes</option>`)}
      <option value="spectator">A spectator's eyes</option>
    </select>
    ${h(Button, { label: "Rewind here", icon: "undo", disabled: atHead, onClick: () => open(h(RewindDialog, { to: seq, title: "Rewind to this moment?", verb: "Rewind", command: { type: "rewind", to: seq } })) })}
    ${h(Button, { label: "Fix the past", icon: "edit", disabled: atHead || viewpoint.eyes !== "", onClick: () => open(h(ToolsDialog, null)) })}
    ${h(Button, { label: "Fork", icon: "fork", onClick: () => open(h(ForkDialog, { at: seq })) })}`;
}
