// Lists who stays, leaves and joins with the next scene, and lets the GM choose who stays.
import { html, inputChecked } from "../../ui/html.js";

const SHEETS = {
  "": "",
  renewed: "takes the scenario's sheet",
  unused: "keeps the sheet at the table, not the scenario's",
};

/** @param {Wire.CastChange} row */
function details({ fate, side, secrecy, aboard, drives, on_foot, named, harm, sheet = "" }) {
  if (fate === "leaves") return "leaves";
  if (fate === "replaced") return "leaves, and a new one of that name joins";
  const seat = aboard ? `${drives ? "drives" : "aboard"} ${aboard}` : on_foot && "on foot";
  const kept = named && harm && "is in the scenario, and keeps the damage from play";
  return [side, seat, secrecy === "hidden" && "hidden", kept, SHEETS[sheet]]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Wire.CastChange} row */
const about = (row) => html`<span>
  <b>${row.name}${(row.count ?? 1) > 1 && ` ×${row.count}`}</b>
  ${row.harm && html`<span class="harm">${row.harm}</span>`}
  <small class="muted">${details(row)}</small>
</span>`;

/** @param {{ rows: Wire.CastChange[], setStaying: (name: string, stays: boolean) => void }} props */
export function CastChanges({ rows, setStaying }) {
  const joining = rows.filter(({ fate }) => fate === "joins");
  // A row stays where it is when it is ticked, so that nothing moves under the pointer.
  const present = (/** @type {Wire.CastChange} */ row) => html`<li key=${row.name}>
    <label class="check" data-fate=${row.fate}>
      <input
        type="checkbox"
        checked=${row.fate === "stays"}
        disabled=${row.player}
        onChange=${(/** @type {Event} */ event) => setStaying(row.name, inputChecked(event))}
      />
      ${about(row)}
    </label>
  </li>`;
  const there = rows.filter(({ fate }) => fate !== "joins");
  /** @type {(heading: string, items: unknown[]) => unknown} */
  const column = (heading, items) => html`<fieldset class="field">
    <legend>${heading}</legend>
    ${items.length > 0 ? html`<ul>${items}</ul>` : html`<p class="muted">Nobody.</p>`}
  </fieldset>`;
  return html`<div class="cast-changes">
    ${column("The party stays", there.filter(({ party }) => party).map(present))}
    ${column("Tick any others who stay", there.filter(({ party }) => !party).map(present))}
    ${column(
      "These join",
      joining.map((row) => html`<li key=${row.name}>${about(row)}</li>`),
    )}
  </div>`;
}
