// Draws one sheet that was read: what it holds, what was guessed or left out, and where it is to
// go.
import { labelOf } from "../../forms/schema.js";
import { icon } from "../../ui/button.js";
import { classes, html, inputChecked, inputValue } from "../../ui/html.js";
import { errorMessage } from "../../ui/load.js";
import { titled } from "../../ui/words.js";
import { LONGEST_NAME } from "../names.js";
import { compactSheet } from "./compact-sheet.js";
import { SIDES } from "./rows.js";

/** @import { Ride, Row } from "./rows.js" */

/**
 * @param {Row} row
 * @param {Ride[]} rides
 * @returns {{ label: string, side: Row["side"], seat?: Row["seat"] }[]}
 */
function placesFor({ type }, rides) {
  if (type === "vehicle") return SIDES.map((side) => ({ label: titled(side), side }));
  return [
    ...SIDES.map((side) => ({ label: `${titled(side)}, on foot`, side })),
    ...rides.flatMap(({ key, name, side }) => [
      { label: `Drives ${name}`, side, seat: { vehicle: key, drives: true } },
      { label: `Rides in ${name}`, side, seat: { vehicle: key, drives: false } },
    ]),
  ];
}

/**
 * Draws a row. `name` is the one that it will be added under, which differs from the typed one if
 * that is taken.
 * @param {{
 *   row: Row, name: string, rides: Ride[], rulebook: Wire.Rulebook, onChange: (row: Row) => void,
 * }} props
 */
export function RowCard({ row, name, rides, rulebook, onChange }) {
  const { type, sheet, wanted, warnings } = row;
  const schema = rulebook[type];
  const set = (/** @type {object} */ keys) => onChange({ ...row, sheet: { ...sheet, ...keys } });
  /** @type {(label: string, checked: boolean, flip: (on: boolean) => void) => unknown} */
  const check = (label, checked, flip) =>
    html`<label class="check">
      <input type="checkbox" checked=${checked} onChange=${(/** @type {Event} */ event) => flip(inputChecked(event))} />
      ${label}
    </label>`;
  /** @type {(key: string, unset: boolean) => unknown} */
  const flag = (key, unset) =>
    key in schema.properties &&
    check(labelOf(key, schema.properties[key]), sheet[key] ?? unset, (on) => set({ [key]: on }));

  const places = placesFor(row, rides);
  const chosen = places.findIndex(
    ({ side, seat }) =>
      side === row.side && seat?.vehicle === row.seat?.vehicle && seat?.drives === row.seat?.drives,
  );
  const move = (/** @type {Event} */ event) => {
    const { side = row.side, seat } = places[Number(inputValue(event))] ?? {};
    onChange({ ...row, side, seat });
  };
  const details = html`<div class="choices-made">
      <label class="field">
        <span>Name</span>
        <input
          value=${sheet.name}
          maxlength=${LONGEST_NAME}
          autocomplete="off"
          onInput=${(/** @type {Event} */ event) => set({ name: inputValue(event) })}
        />
      </label>
      <label class="field">
        <span>${type === "vehicle" ? "Side" : "Side or seat"}</span>
        <select value=${chosen} onChange=${move}>
          ${places.map(({ label }, at) => html`<option value=${at}>${label}</option>`)}
        </select>
      </label>
      <div class="flags">${flag("wild_card", Boolean(sheet.player))}${flag("player", false)}</div>
    </div>
    ${name !== sheet.name.trim() && html`<p class="muted">Each needs a name of its own, so this one will be ${name}.</p>`}
    ${errorMessage(row.refusal ? { message: row.refusal } : null)}
    ${compactSheet(schema, sheet)}
    ${warningList(warnings)}`;
  return html`<fieldset class=${classes("sheet-row stack", row.side, !wanted && "left-out")} aria-label=${name}>
    <div class="row">
      ${check(`Add ${name}`, wanted, (on) => onChange({ ...row, wanted: on }))}
      <span class="muted">${row.source}</span>
    </div>
    ${wanted && details}
  </fieldset>`;
}

/** @param {string[]} warnings */
export const warningList = (warnings) =>
  warnings.length > 0 &&
  html`<ul class="sheet-warnings" aria-label="Guessed or left out">
    ${warnings.map((warning) => html`<li>${icon("warning")}<span>${warning}</span></li>`)}
  </ul>`;
