// Draws people as tags, and who is on whom in melee as rows of them.
import { classes, h, html } from "../../ui/html.js";
import { titled } from "../../ui/words.js";
import { useTable } from "../state/context.js";

/** @typedef {{ pursuers: Wire.CharacterRow[], quarry: Wire.CharacterRow[] }} Melee */

const MOST_PIPS = 5;

/**
 * Returns the engagements as rows, in each of which all on one side fight all on the other. The
 * smaller side is taken one by one, and those of it who have the same opponents share a row.
 * @param {import("../state/context.js").Panels} panels
 * @returns {Melee[]}
 */
export function meleesOf({ chase: { engaged = [] }, characters }) {
  const opponents = (/** @type {Wire.CharacterRow} */ { name }) =>
    characters.filter((each) =>
      engaged.some(
        (pair) =>
          (pair.name === name && pair.other === each.name) ||
          (pair.other === name && pair.name === each.name),
      ),
    );
  const names = new Set(engaged.flatMap(({ name, other }) => [name, other]));
  const inMelee = characters.filter(({ name }) => names.has(name));
  const quarry = inMelee.filter(({ side }) => side === "quarry");
  const byQuarry = quarry.length * 2 <= inMelee.length;
  /** @type {Map<string, Melee>} */
  const rows = new Map();
  for (const who of inMelee.filter((each) => quarry.includes(each) === byQuarry)) {
    const foes = opponents(who);
    const key = JSON.stringify(foes.map(({ name }) => name));
    const row = rows.get(key) ?? { pursuers: byQuarry ? foes : [], quarry: byQuarry ? [] : foes };
    row[byQuarry ? "quarry" : "pursuers"].push(who);
    rows.set(key, row);
  }
  return [...rows.values()];
}

/** @param {{ who: Wire.CharacterRow, count?: number }} props `count` is for several of a group */
export function Fighter({ who, count = 1 }) {
  const { you, waiting } = useTable().panels;
  const { name, side, wounds, conditions, group } = who;
  const up = count === 1 && waiting.some(({ actor }) => actor === name);
  const own = you.characters.includes(name);
  return html`<li class=${classes("fighter", side, up && "up", own && "own")}>
    <b>${count > 1 ? `${group} ×${count}` : name}</b>
    ${wounds > 0 && html`<span class="pips" role="img" aria-label="Wounds: ${wounds}">${"●".repeat(Math.min(wounds, MOST_PIPS))}</span>`}
    ${conditions.length > 0 && html`<small>${conditions.map(titled).join(", ")}</small>`}
  </li>`;
}

/** @param {{ melees: Melee[] }} props */
export function Melees({ melees }) {
  const side = (/** @type {Wire.CharacterRow[]} */ people) =>
    html`<ul class="fighters">${people.map((who) => h(Fighter, { key: who.name, who }))}</ul>`;
  return melees.map(
    ({ pursuers, quarry }) => html`<div class="melee">
      ${side(pursuers)}
      <svg class="blades" viewBox="0 0 24 24" role="img" aria-label="engaged with">
        <path d="M4 3l14 14M15 20l6-6M18 17l3 3M20 3L6 17M9 20l-6-6M6 17l-3 3" />
      </svg>
      ${side(quarry)}
    </div>`,
  );
}
