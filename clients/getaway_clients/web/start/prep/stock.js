// Draws the dialog that adds to the cast from the library or the ruleset's stock, or opens a
// blank form.
import { requiredDefaults } from "../../forms/scene-kinds.js";
import { summaryOf } from "../../forms/summary.js";
import { LibraryPicker } from "../../shared/library/picker.js";
import { Dialog } from "../../ui/dialog.js";
import { h, html, inputChecked, useState } from "../../ui/html.js";
import { partyPicture } from "../pictures.js";

/** @import { Actor, Side } from "./draft.js" */
/** @typedef {{ title: string, type: Actor["type"], side: Side, seat?: Actor["seat"] }} Placement */

/**
 * @param {{
 *   placement: Placement, rulebook: Wire.Rulebook, likelyPlayer: boolean,
 *   onAdd: (actor: Omit<Actor, "id">, blank: boolean) => void, onClose: () => void,
 * }} props
 */
export function StockDialog({ placement, rulebook, likelyPlayer, onAdd, onClose }) {
  const { title, type, side, seat } = placement;
  const [player, setPlayer] = useState(likelyPlayer);
  const isVehicle = type === "vehicle";
  const stock = rulebook[`stock_${type}s`];
  /** @type {(sheet: Record<string, any>, blank: boolean) => void} */
  const add = (sheet, blank) => {
    const role = {
      side: seat ? null : side,
      ...(!isVehicle && { player: sheet.player || player }),
    };
    onAdd({ type, seat, sheet: { ...sheet, ...role } }, blank);
  };
  return h(
    Dialog,
    { title, wide: true, onClose },
    !isVehicle &&
      html`<label class="check">
        <input type="checkbox" checked=${player} onChange=${(/** @type {Event} */ event) => setPlayer(inputChecked(event))} />
        A player's character
      </label>`,
    h(LibraryPicker, {
      rulebooks: [rulebook],
      kinds: [type],
      onPick: ({ content }) => add(content, false),
    }),
    html`<div class="tiles stock ${side}">
      <button class="tile blank" onClick=${() => add(requiredDefaults(rulebook[type]), true)}>
        <b>Your own ${type}</b>
        <span class="muted">Fill in a short form.</span>
      </button>
      ${stock.map(
        (sheet) =>
          html`<button class="tile" onClick=${() => add(sheet, false)}>
            ${isVehicle && html`<span class="picture-frame">${partyPicture(sheet.kind)}</span>`}
            <b>${sheet.name}</b>
            <span class="muted summary">${summaryOf(rulebook[type], sheet)}</span>
          </button>`,
      )}
    </div>`,
  );
}
