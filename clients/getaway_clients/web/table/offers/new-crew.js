// Draws the new characters who are added together with a vehicle.
import { faultsIn } from "../../forms/faults.js";
import { SchemaForm } from "../../forms/schema-form.js";
import { freeName } from "../../shared/names.js";
import { Button } from "../../ui/button.js";
import { h, html } from "../../ui/html.js";
import { StockPicker } from "./stock-picker.js";

/** @import { Values } from "../state/context.js" */

/**
 * @param {{
 *   rulebook: Wire.Rulebook, vehicle: Values, taken: string[], faults: Wire.Fault[],
 *   onChange: (crew: Values[]) => void,
 * }} props `taken` are the names in use
 */
export function NewCrew({ rulebook, vehicle, taken, faults, onChange }) {
  /** @type {Values[]} */
  const crew = vehicle.crew ?? [];
  const stock = rulebook.stock_characters;
  const { side: _side, ...properties } = rulebook.character.properties; // It is the vehicle's.
  const schema = { ...rulebook.character, properties };
  const add = (/** @type {Values} */ sheet) => {
    const name = freeName(sheet.name, [
      ...taken,
      vehicle.name ?? "",
      ...crew.map((each) => each.name ?? ""),
    ]);
    onChange([...crew, { ...sheet, name }]);
  };
  const member = (/** @type {Values} */ value, /** @type {number} */ at) => {
    const own = faultsIn(faults, `[${at}]`);
    return html`<li>
      <details class="fold" open=${own.length > 0 || undefined}>
        <summary><b>${value.name}</b> <span class="muted">${at || vehicle.driver ? "Passenger" : "Driver"}</span></summary>
        ${h(SchemaForm, { schema, value, faults: own, peers: stock, onChange: (sheet) => onChange(crew.with(at, sheet)) })}
      </details>
      ${h(Button, { label: `Remove ${value.name}`, icon: "close", iconOnly: true, tone: "quiet", onClick: () => onChange(crew.toSpliced(at, 1)) })}
    </li>`;
  };
  return html`<div class="new-crew stack">
    ${h(StockPicker, { label: "Add new crew from the stock", stock, onPick: add })}
    ${crew.length > 0 && html`<ul>${crew.map(member)}</ul>`}
  </div>`;
}
