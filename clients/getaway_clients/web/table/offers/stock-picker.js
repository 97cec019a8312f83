// Draws a drop-down that copies a sheet from the ruleset's stock.
import { html, inputValue } from "../../ui/html.js";

/** @import { Values } from "../state/context.js" */

/** @param {{ label: string, stock: Values[], onPick: (sheet: Values) => void }} props */
export function StockPicker({ label, stock, onPick }) {
  // The box goes back to its prompt, so that the same sheet can be picked again.
  const pick = (/** @type {Event} */ event) => {
    const sheet = stock[Number(inputValue(event))];
    /** @type {HTMLSelectElement} */ (event.currentTarget).selectedIndex = 0;
    if (sheet) onPick(sheet);
  };
  return html`<label class="field">
    <span>${label}</span>
    <select onChange=${pick}>
      <option disabled selected>Choose…</option>
      ${stock.map((sheet, at) => html`<option value=${at}>${sheet.name}</option>`)}
    </select>
  </label>`;
}
