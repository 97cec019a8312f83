// A sheet's abilities, grouped by what Getaway does with them.
import { stylesheet } from "../forms/stylesheet.js";
import { html } from "./html.js";

await stylesheet("/static/ui/abilities.css");

/** @type {Record<Wire.AbilityRow["status"], string>} */
const HEADINGS = {
  applied: "Getaway applies",
  "on-request": "Applied while switched on",
  printed: "Already counted on the sheet",
  table: "Left to the table",
  unknown: "Not known to Getaway, so left to the table",
};

/** @param {Wire.AbilityRow} row */
const item = ({ printed, name, text, doubt }) =>
  html`<li class=${text || doubt ? "explained" : undefined}>
    <b>${printed}</b>
    ${!printed.toLowerCase().startsWith(name.toLowerCase()) && html` <i>as ${name}</i>`}
    ${text && html` <span class="muted">${text}</span>`}
    ${doubt && html` <span class="doubt">${doubt}</span>`}
  </li>`;

/** @param {{ rows: Wire.AbilityRow[] }} props */
export function AbilityList({ rows }) {
  if (!rows.length) return null;
  return html`<dl class="abilities">
    ${Object.entries(HEADINGS).map(([status, heading]) => {
      const own = rows.filter((row) => row.status === status);
      return (
        own.length > 0 &&
        html`<div data-status=${status}>
          <dt class="eyebrow">${heading}</dt>
          <dd><ul>${own.map(item)}</ul></dd>
        </div>`
      );
    })}
  </dl>`;
}
