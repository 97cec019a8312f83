// Adds dropped or pasted sheets to the draft.
import { SheetsDialog } from "../../sheets/dialog.js";
import { h } from "../../ui/html.js";
import { counted } from "../../ui/words.js";
import { ask } from "../host.js";
import { added, nextId, seated } from "./casting.js";
import { allOf, nameOf, sideOf } from "./draft.js";

/** @import { Row } from "../../sheets/rows.js" */
/** @import { Draft, Side } from "./draft.js" */

/**
 * @param {Draft} draft
 * @param {Row[]} rows
 */
function withRows(draft, rows) {
  const ids = new Map(allOf(draft, "vehicle").map(({ id }) => [`${id}`, id]));
  const vehiclesFirst = rows.toSorted((a, b) => b.type.localeCompare(a.type));
  return vehiclesFirst.reduce((grown, { key, type, sheet, side, seat }) => {
    ids.set(key, nextId(grown));
    const next = added(grown, { type, sheet: { ...sheet, side } });
    const [who, vehicle] = [next.cast.at(-1), ids.get(seat?.vehicle ?? "")];
    return who && seat && vehicle !== undefined
      ? seated(next, who, { vehicle, drives: seat.drives })
      : next;
  }, draft);
}

/**
 * @param {{
 *   bench: import("./parties.js").Bench, sources: (File | string)[],
 *   sideFor: (sheet: Row["sheet"]) => Side, divert: (files: File[]) => Promise<boolean>,
 *   onClose: () => void,
 * }} props
 */
export function FromSheets({ bench: { draft, rulebook, change }, ...props }) {
  return h(SheetsDialog, {
    ...props,
    rulebook,
    ask: (body) => ask(`/sheets?ruleset=${rulebook.id}`, { body, type: "text/plain" }),
    taken: draft.cast.map(nameOf),
    rides: allOf(draft, "vehicle").map((vehicle) => ({
      key: `${vehicle.id}`,
      name: nameOf(vehicle),
      side: sideOf(draft, vehicle),
    })),
    onAdd: (rows) => change(withRows(draft, rows), `Added ${counted(rows.length, "sheet")}.`),
  });
}
