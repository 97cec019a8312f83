// Adds dropped or pasted sheets to the draft.
import { SheetsDialog } from "../../shared/sheets/dialog.js";
import { h } from "../../ui/html.js";
import { counted } from "../../ui/words.js";
import { hostRequest } from "../host.js";
import { added, nextId, seated } from "./cast-changes.js";
import { allOf, nameOf, sideOf } from "./draft.js";

/** @import { Row } from "../../shared/sheets/rows.js" */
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
 *   editor: import("./parties.js").DraftEditor, sources: (File | string)[],
 *   sideFor: (sheet: Row["sheet"]) => Side, interceptFiles: (files: File[]) => Promise<boolean>,
 *   onClose: () => void,
 * }} props
 */
export function FromSheets({ editor: { draft, rulebook, change }, ...props }) {
  return h(SheetsDialog, {
    ...props,
    rulebook,
    readSheets: (body) =>
      hostRequest(`/sheets?ruleset=${rulebook.id}`, { body, type: "text/plain" }),
    taken: draft.cast.map(nameOf),
    rides: allOf(draft, "vehicle").map((vehicle) => ({
      key: `${vehicle.id}`,
      name: nameOf(vehicle),
      side: sideOf(draft, vehicle),
    })),
    onAdd: (rows) =>
      change(withRows(draft, rows), {
        label: `Added ${counted(rows.length, "sheet")}.`,
        announced: true,
      }),
  });
}
