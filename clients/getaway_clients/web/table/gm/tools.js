// The GM's offers, whichever the ruleset has: all of them, or those that can aim at one actor.
import { Button } from "../../ui/button.js";
import { Dialog } from "../../ui/dialog.js";
import { h, html } from "../../ui/html.js";
import { problem } from "../../ui/load.js";
import { figure } from "../cast/figure.js";
import { useAttempt, useTable } from "../context.js";
import { OfferDialog } from "../offers/form.js";
import { actorNamed } from "../who.js";

/** @import { Panels, Values } from "../context.js" */

const SECRECIES = [
  ["open", "Open", "eye", "Everybody sees its numbers and dice."],
  ["masked", "Masked", "mask", "Players see it, but not its numbers or dice."],
  ["hidden", "Hidden", "hidden", "Players cannot tell that it exists."],
];

/**
 * @param {Panels} panels
 * @param {string} action
 */
export const toolNamed = ({ offers }, action) =>
  offers.find((offer) => offer.kind === "gm" && offer.action === action);

/**
 * @param {Wire.OfferRow} offer
 * @param {string} name
 */
export const aimsAt = ({ fields }, name) =>
  fields.some(
    (field) => field.name === "target" && field.choices.some(({ value }) => value === name),
  );

/** @param {{ tools: Wire.OfferRow[], fixed?: Values }} props */
function Toolbox({ tools, fixed }) {
  const { take, open } = useTable();
  const { attempt, refusal } = useAttempt();
  const use = (/** @type {Wire.OfferRow} */ offer) =>
    offer.fields.length ? open(h(OfferDialog, { id: offer.id, fixed })) : attempt(take(offer));
  return html`<div class="toolbox">
      ${tools.map(
        (offer) =>
          html`<button class="button" data-action=${offer.action} onClick=${() => use(offer)}>${offer.label}</button>`,
      )}
    </div>
    ${problem(refusal)}`;
}

export function ToolsDialog() {
  const table = useTable();
  const { panels, rulebook, lens, close } = table;
  const tools = panels.offers.filter(({ kind }) => kind === "gm");
  const aimed = tools.filter(({ fields }) => fields.some(({ name }) => name === "target"));
  const pool = panels.encounter.gm_points;
  return h(
    Dialog,
    { title: lens ? "Fix the past" : "The GM's tools", wide: true, onClose: close },
    html`<p class="muted">
        ${
          lens
            ? "Make the correction at this moment. What followed is played again with the same choices and dice, and you see the result first."
            : "Each goes in the journal and can be undone. You can also click any name or number on the table."
        }
      </p>
      <h3 class="eyebrow">The scene</h3>
      ${h(Toolbox, { tools: tools.filter((tool) => !aimed.includes(tool)) })}
      ${aimed.length > 0 && html`<h3 class="eyebrow">A character or vehicle</h3>`}
      ${h(Toolbox, { tools: aimed })}
      ${
        pool != null &&
        html`<p class="row">
          Your own ${rulebook?.currency}
          ${figure(table, { kind: "points", name: "" }, html`<span class="points">${pool}</span>`)}
        </p>`
      }`,
  );
}

/** @param {{ name: string }} props */
export function ActorTools({ name }) {
  const { panels, take, open } = useTable();
  const { attempt, refusal } = useAttempt();
  const now = actorNamed(panels, name)?.secrecy;
  const secrecyTool = toolNamed(panels, "set-secrecy");
  const tools = panels.offers.filter(
    (offer) => offer.kind === "gm" && offer !== secrecyTool && aimsAt(offer, name),
  );
  /** @type {(offer: Wire.OfferRow, secrecy: string) => void} */
  const set = (offer, secrecy) => {
    const fixed = { target: name, secrecy };
    // Coming on stage has more to settle, such as how far away.
    if (now === "hidden" && offer.fields.length > 2) open(h(OfferDialog, { id: offer.id, fixed }));
    else attempt(take(offer, fixed));
  };
  return html`${
    secrecyTool &&
    html`<div class="segments" role="group" aria-label="Secrecy">
        ${SECRECIES.map(([secrecy = "", label = "", icon, hint]) =>
          h(Button, {
            label,
            icon,
            hint,
            pressed: secrecy === now,
            onClick: () => secrecy === now || set(secrecyTool, secrecy),
          }),
        )}
      </div>
      <p class="muted">${SECRECIES.find(([secrecy]) => secrecy === now)?.[3]}</p>`
  }
  ${problem(refusal)}${h(Toolbox, { tools, fixed: { target: name } })}`;
}
