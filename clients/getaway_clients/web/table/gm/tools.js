// Lists the GM's tools, whichever the ruleset has: all of them, or those that apply to one actor.
import { Button } from "../../ui/button.js";
import { Dialog } from "../../ui/dialog.js";
import { h, html } from "../../ui/html.js";
import { errorMessage } from "../../ui/load.js";
import { figure } from "../cast/figure.js";
import { OfferDialog } from "../offers/form.js";
import { useAttempt, useTable } from "../state/context.js";
import { choiceOf, hasTarget, toolNamed } from "../state/find-tool.js";
import { actorNamed } from "../state/selectors.js";

/** @import { Values } from "../state/context.js" */

const SECRECIES = [
  ["open", "Open", "eye", "Everybody sees its numbers and dice."],
  ["masked", "Masked", "mask", "Players see it, but not its numbers or dice."],
  ["hidden", "Hidden", "hidden", "Players cannot tell that it exists."],
];

// The tools that edit these figures are used most in play, so they come first.
const FIRST = ["damage", "modifier", "condition", "wounds"];
const MODIFIERS = ["modifier", "light", "ability"];

/**
 * Returns the first thing of this actor's that the tool can change, as the value to start from.
 * @param {Wire.OfferRow} offer
 * @param {string} name
 * @returns {Values | undefined}
 */
function ownedBy(offer, name) {
  const edit = offer.edits?.find(({ owner }) => owner === name);
  return edit && choiceOf(offer, edit);
}

/** @param {Wire.OfferRow[]} tools */
function inOrder(tools) {
  const rank = (/** @type {Wire.OfferRow} */ { action, edits: [edit] = [] }) =>
    edit && !edit.choice && FIRST.includes(edit.figure)
      ? FIRST.indexOf(edit.figure)
      : FIRST.length + Number(action === "remove");
  return tools.toSorted((a, b) => rank(a) - rank(b));
}

/** @param {{ tools: Wire.OfferRow[], actor?: string }} props */
function Toolbox({ tools, actor }) {
  const { takeOffer, open } = useTable();
  const { attempt, refusal } = useAttempt();
  /** @param {Wire.OfferRow} offer */
  function use(offer) {
    if (!offer.fields.length) return attempt(takeOffer(offer));
    const prefill =
      actor === undefined ? {} : { fixed: { target: actor }, start: ownedBy(offer, actor) };
    open(h(OfferDialog, { id: offer.id, ...prefill }));
  }
  return html`<div class="toolbox">
      ${inOrder(tools).map(
        (offer) =>
          html`<button class="button" data-action=${offer.action} onClick=${() => use(offer)}>${offer.label}</button>`,
      )}
    </div>
    ${errorMessage(refusal)}`;
}

/** @param {Wire.OfferRow} tool */
function headingOf({ edits = [], fields }) {
  if (edits.some(({ figure }) => MODIFIERS.includes(figure))) return "Modifiers";
  if (edits.some(({ figure }) => figure === "recovery")) return "Between scenes";
  const isForActor =
    edits.some(({ owner }) => owner) || fields.some(({ name }) => name === "target");
  return isForActor ? "A character or vehicle" : "The scene";
}

export function ToolsDialog() {
  const table = useTable();
  const { panels, rulebook, viewpoint, close } = table;
  const tools = panels.offers.filter(({ kind }) => kind === "gm");
  const pool = panels.encounter.gm_points;
  return h(
    Dialog,
    { title: viewpoint ? "Fix the past" : "The GM's tools", wide: true, onClose: close },
    html`<p class="muted">
        ${
          viewpoint
            ? "Make the correction at this moment. What followed is played again with the same choices and dice, and you see the result first."
            : "Each goes in the journal and can be undone. You can also click any name or number on the table."
        }
      </p>
      ${["The scene", "Between scenes", "Modifiers", "A character or vehicle"].map((heading) => {
        const own = tools.filter((tool) => headingOf(tool) === heading);
        return (
          own.length > 0 && html`<h3 class="eyebrow">${heading}</h3>${h(Toolbox, { tools: own })}`
        );
      })}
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
  const { panels, takeOffer, open } = useTable();
  const { attempt, refusal } = useAttempt();
  const now = actorNamed(panels, name)?.secrecy;
  const secrecyTool = toolNamed(panels, "set-secrecy");
  const tools = panels.offers.filter(
    (offer) =>
      offer.kind === "gm" &&
      offer !== secrecyTool &&
      (hasTarget(offer, name) || ownedBy(offer, name)),
  );
  /** @type {(offer: Wire.OfferRow, secrecy: string) => void} */
  const set = (offer, secrecy) => {
    const fixed = { target: name, secrecy };
    // Revealing a hidden actor opens the form, since it has more fields, such as the lead.
    if (now === "hidden" && offer.fields.length > 2) open(h(OfferDialog, { id: offer.id, fixed }));
    else attempt(takeOffer(offer, fixed));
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
  ${errorMessage(refusal)}${h(Toolbox, { tools, actor: name })}`;
}
