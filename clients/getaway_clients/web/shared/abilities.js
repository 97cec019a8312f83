// Lists a sheet's abilities, grouped by what Getaway does with them.

import { html } from "../ui/html.js";
import { stylesheet } from "../ui/stylesheet.js";

await stylesheet("/static/shared/abilities.css");

/** @type {Record<Wire.AbilityRow["status"], string>} */
const HEADINGS = {
  applied: "Getaway applies",
  "on-request": "Applied while switched on",
  printed: "Already counted on the sheet",
  table: "Left to the table",
  unknown: "Not known to Getaway, so left to the table",
};

/** @param {Wire.AbilityRow} row */
const abilityItem = ({ printed, name, text, doubt }) =>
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
          <dd><ul>${own.map(abilityItem)}</ul></dd>
        </div>`
      );
    })}
  </dl>`;
}
