// Draws a roll: each face, each ace, and each modifier by name.
import { classes, html } from "../../ui/html.js";
import { counted, signed } from "../../ui/words.js";

const SQUARE = "M7 3h18q4 0 4 4v18q0 4-4 4H7q-4 0-4-4V7q0-4 4-4z";
/** @type {Record<number, string>} */
const SHAPES = {
  4: "M16 1 31 28H1z",
  6: SQUARE,
  8: "M16 0 31 16 16 32 1 16z",
  10: "M16 1 31 15v5L16 31 1 20v-5z",
  12: "M16 1 31 12 25.5 30h-19L1 12z",
};
const OTHER_SHAPE = "M16 1 29.5 8.5v15L16 31 2.5 23.5v-15z";
const PIPS = [
  "M16 16h0",
  "M10 22h0M22 10h0",
  "M10 22h0M16 16h0M22 10h0",
  "M10 10h0M22 10h0M10 22h0M22 22h0",
  "M10 10h0M22 10h0M16 16h0M10 22h0M22 22h0",
  "M10 9h0M22 9h0M10 16h0M22 16h0M10 23h0M22 23h0",
];

/**
 * @param {number} sides
 * @param {number} [face] left out, the die is still to be rolled
 */
export function die(sides, face) {
  const pips = sides === 6 && face && PIPS[face - 1];
  return html`<svg class=${classes("die", !face && "blank")} viewBox="-1 -1 34 34" aria-hidden="true">
    <path class="shape" d=${SHAPES[sides] ?? OTHER_SHAPE} />
    ${
      pips
        ? html`<path class="pips" d=${pips} />`
        : html`<text x="16" y=${sides === 4 ? 24.5 : 22}>${face ?? `d${sides}`}</text>`
    }
  </svg>`;
}

/**
 * @param {Wire.Die} thrown
 * @param {boolean} pool
 */
function throwOf({ sides, faces, wild, counts = true }, pool) {
  const aced = faces.length > 1;
  const name = wild ? "Wild Die" : `d${sides}`;
  const note = pool ? (counts ? ", a hit" : "") : counts ? "" : ", not counted";
  const caption = [wild ? "Wild" : `d${sides}`, aced && "ace!"].filter(Boolean).join(" ");
  return html`<span
    class=${classes("throw", wild && "wild", aced && "aced", !counts && "spent", pool && counts && "hit")}
    role="img"
    aria-label="${name}: ${faces.join(", aced, then ")}${note}"
  >
    <span>${faces.map((face) => die(sides, face))}</span>
    <small>${pool ? counts && "hit" : caption}</small>
  </span>`;
}

/** @param {Wire.Modifier[]} modifiers */
export const modifierChips = (modifiers) =>
  modifiers.map(
    ({ name, value }) => html`<span class="modifier"><b>${signed(value)}</b> ${name}</span>`,
  );

/**
 * @param {Wire.Roll} roll
 * @param {Wire.Modifier[]} modifiers those to draw beside it
 */
function resultOf({ dice, total, pool = false, target }, modifiers) {
  return html`<div class=${classes("dice", pool && "pool")}>
    ${dice.map((thrown) => throwOf(thrown, pool))}
    <span class="total">
      <b>${pool ? counted(total, "hit") : dice.length ? `= ${total}` : total}</b>
      ${target != null && html`<small>needs ${target}</small>`}
    </span>
    ${modifiers.length > 0 && html`<span class="modifiers">${modifierChips(modifiers)}</span>`}
  </div>`;
}

/**
 * Draws the results of one throw. The modifiers that several results share are drawn once.
 * @param {{ rolls: Wire.Roll[], text: string }} props `text` is above it, and may have the caveat
 */
export function Dice({ rolls, text }) {
  const isShared = (/** @type {Wire.Modifier} */ { name, value }) =>
    rolls.length > 1 &&
    rolls.every(({ modifiers }) => modifiers?.some((m) => m.name === name && m.value === value));
  const shared = rolls[0]?.modifiers?.filter(isShared) ?? [];
  const results = rolls.map((roll) =>
    resultOf(roll, roll.modifiers?.filter((m) => !isShared(m)) ?? []),
  );
  const caveats = new Set(rolls.map(({ caveat = "" }) => caveat).filter((c) => !text.includes(c)));
  return html`${rolls.length > 1 ? html`<div class="results">${results}</div>` : results}
    ${shared.length > 0 && html`<p class="shared-modifiers">Each has ${modifierChips(shared)}</p>`}
    ${caveats.size > 0 && html`<p class="caveat">${[...caveats].join("; ")}</p>`}`;
}
