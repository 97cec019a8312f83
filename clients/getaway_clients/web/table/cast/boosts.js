// Draws the active effects and the counters of a character, a vehicle or the scene.
import { Button } from "../../ui/button.js";
import { classes, h, html } from "../../ui/html.js";
import { lazy } from "../../ui/load.js";
import { counted, signed } from "../../ui/words.js";
import { useTable } from "../state/context.js";
import { choiceOf, toolEditing, toolNamed } from "../state/find-tool.js";

/** @import { Panels, Table, Values } from "../state/context.js" */

const BoostDialog = lazy(async () => (await import("./boost-dialog.js")).BoostDialog);
const OfferDialog = lazy(async () => (await import("../offers/form.js")).OfferDialog);

/**
 * Draws a chip that opens the effect's description, where the GM can take it off.
 * @param {Table} table
 * @param {Wire.BoostRow} boost
 * @param {string | null} bearer null for the scene, whose chips have room for that wording
 */
export function boostChip({ open }, boost, bearer) {
  const { id, name, value, text, rounds } = boost;
  const show = (/** @type {Event} */ event) => {
    const beside = /** @type {HTMLElement} */ (event.currentTarget).getBoundingClientRect();
    open(h(BoostDialog, { boost, bearer, beside }));
  };
  return html`<button key=${id} class="figure" title=${text} aria-haspopup="dialog" onClick=${show}>
    <span class=${classes("chip boost", value > 0 && "bonus", value < 0 && "penalty")}>
      ${bearer === null ? html`<span>${name} <small>${text}</small></span>` : value ? `${signed(value)} ${name}` : name}
      ${Boolean(rounds) && html`<span class="rounds" role="img" aria-label="${counted(rounds ?? 0, "round")} left">${rounds}</span>`}
    </span>
  </button>`;
}

/**
 * Returns the GM's tool that sets a counter, with the values that select that counter.
 * @param {Panels} panels
 * @param {string} name
 * @param {string} counter
 * @param {number} count
 * @returns {{ id: string, fixed?: Values, start: Values } | undefined}
 */
function counterTool(panels, name, counter, count) {
  const fits = (/** @type {Wire.Edit} */ edit) =>
    edit.counter === counter && (edit.owner ?? name) === name;
  const { offer, edit } = toolEditing(panels, "counter", fits) ?? {};
  if (!offer || !edit?.field) return undefined;
  const start = { ...choiceOf(offer, edit), [edit.field]: count };
  return { id: offer.id, fixed: edit.owner ? undefined : { target: name }, start };
}

/**
 * @param {Table} table
 * @param {Wire.CharacterRow | Wire.VehicleRow} actor
 */
export const counterChips = ({ panels, open }, { name, counters = {} }) =>
  Object.entries(counters).map(([counter, count]) => {
    const chip = html`<span class=${classes("chip counter", !count && "empty")}>${counter}: ${count}</span>`;
    const form = counterTool(panels, name, counter, count);
    if (!form) return chip;
    return html`<button class="figure" aria-haspopup="dialog" onClick=${() => open(h(OfferDialog, form))}>${chip}</button>`;
  });

/** Draws the strip under the track: the scene's effects, and the GM's buttons that add to them. */
export function SceneBoosts() {
  const table = useTable();
  const { panels, open } = table;
  const { boosts = [] } = panels.chase;
  /** @type {(offer: Wire.OfferRow | undefined, label: string, icon: string, fixed?: Values) => unknown} */
  const tool = (offer, label, icon, fixed) => {
    const id = offer?.id;
    const onClick = () => id && open(h(OfferDialog, { id, fixed }));
    return id && h(Button, { label, icon, tone: "quiet", onClick });
  };
  const tools = [
    tool(toolEditing(panels, "light")?.offer, "Light", "moon"),
    tool(toolNamed(panels, "add-modifier"), "Scene modifier", "plus", { target: "" }),
  ].filter(Boolean);
  if (!boosts.length && !tools.length) return null;
  return html`<div class="scene-boosts" role="group" aria-label="Modifiers on the scene">
    ${boosts.map((boost) => boostChip(table, boost, null))}
    ${tools.length > 0 && html`<span class="scene-tools">${tools}</span>`}
  </div>`;
}
