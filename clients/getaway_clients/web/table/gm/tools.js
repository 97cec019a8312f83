// The GM's offers, whichever the ruleset has: all of them, or those that can aim at one actor.
import { Button } from "../../ui/button.js";
import { Dialog } from "../../ui/dialog.js";
import { h, html } from "../../ui/html.js";
import { problem } from "../../ui/load.js";
import { figure } from "../cast/figure.js";
import { useAttempt, useTable } from "../context.js";
import { OfferDialog } from "../offers/form.js";
import { actorNamed } from "../who.js";
import { aimsAt, choiceOf, toolNamed } from "./find-tool.js";

/** @import { Values } from "../context.js" */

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
  const { take, open } = useTable();
  const { attempt, refusal } = useAttempt();
  /** @param {Wire.OfferRow} offer */
  function use(offer) {
    if (!offer.fields.length) return attempt(take(offer));
    const aim =
      actor === undefined ? {} : { fixed: { target: actor }, start: ownedBy(offer, actor) };
    open(h(OfferDialog, { id: offer.id, ...aim }));
  }
  return html`<div class="toolbox">
      ${inOrder(tools).map(
        (offer) =>
          html`<button class="button" data-action=${offer.action} onClick=${() => use(offer)}>${offer.label}</button>`,
      )}
    </div>
    ${problem(refusal)}`;
}

/** @param {Wire.OfferRow} tool */
function headingOf({ edits = [], fields }) {
  if (edits.some(({ figure }) => MODIFIERS.includes(figure))) return "Modifiers";
  const isAimed = edits.some(({ owner }) => owner) || fields.some(({ name }) => name === "target");
  return isAimed ? "A character or vehicle" : "The scene";
}

export function ToolsDialog() {
  const table = useTable();
  const { panels, rulebook, lens, close } = table;
  const tools = panels.offers.filter(({ kind }) => kind === "gm");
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
      ${["The scene", "Modifiers", "A character or vehicle"].map((heading) => {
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
  const { panels, take, open } = useTable();
  const { attempt, refusal } = useAttempt();
  const now = actorNamed(panels, name)?.secrecy;
  const secrecyTool = toolNamed(panels, "set-secrecy");
  const tools = panels.offers.filter(
    (offer) =>
      offer.kind === "gm" && offer !== secrecyTool && (aimsAt(offer, name) || ownedBy(offer, name)),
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
  ${problem(refusal)}${h(Toolbox, { tools, actor: name })}`;
}
