// Adds dropped or pasted sheets to a running encounter, with one of the GM's tools for each.
import { SheetsDialog } from "../../sheets/dialog.js";
import { h, useState } from "../../ui/html.js";
import { useTable } from "../context.js";
import { Field } from "../offers/fields.js";
import { toolNamed } from "./find-tool.js";

/** @import { Row } from "../../sheets/rows.js" */

const AT_TABLE = "at-table:"; // begins the key of a vehicle that is in the encounter already

/**
 * Returns the values of `add-character` or `add-vehicle` for a row. A new vehicle comes after its
 * crew and names them, so that it never stands in the scene with nobody aboard.
 * @param {Row} row
 * @param {Row[]} present the rows that have been added
 */
function valuesFor({ key, type, sheet, side, seat }, present) {
  if (type === "character") {
    const aboard = seat?.vehicle.startsWith(AT_TABLE) && {
      vehicle: seat.vehicle.slice(AT_TABLE.length),
      seat: seat.drives ? "driver" : "passenger",
    };
    return { character: { ...sheet, side }, ...aboard };
  }
  const crew = (/** @type {boolean} */ drives) =>
    present
      .filter((row) => row.seat?.vehicle === key && row.seat.drives === drives)
      .map((row) => row.sheet.name);
  return { vehicle: { ...sheet, side, driver: crew(true)[0], passengers: crew(false) } };
}

/** @param {{ sources: (File | string)[] }} props */
export function FromSheets({ sources }) {
  const { panels, rulebook, send, readSheets, close } = useTable();
  const [lead, setLead] = useState("");
  if (!rulebook) return null;
  const leadField = toolNamed(panels, "add-character")?.fields.find(({ name }) => name === "lead");
  const players = panels.characters.find(({ player }) => player)?.side ?? "quarry";

  /** @type {(rows: Row[], report: import("../../sheets/dialog.js").Report) => Promise<void>} */
  async function onAdd(rows, report) {
    const present = rows.filter(({ added }) => added);
    const charactersFirst = rows.toSorted((a, b) => a.type.localeCompare(b.type));
    for (const row of charactersFirst.filter(({ added }) => !added)) {
      const offer = toolNamed(panels, `add-${row.type}`)?.id ?? "";
      const values = { ...valuesFor(row, present), lead: row.seat ? "" : lead };
      try {
        await send({ type: "act", offer, values, words: "" });
        present.push(row);
        report(row);
      } catch (error) {
        report(row, /** @type {Error} */ (error).message);
      }
    }
  }

  return h(
    SheetsDialog,
    {
      rulebook,
      sources,
      ask: readSheets,
      taken: [...panels.characters, ...panels.vehicles].map(({ name }) => name),
      rides: panels.vehicles.map(({ name, side }) => ({ key: AT_TABLE + name, name, side })),
      sideFor: ({ player }) => (Boolean(player) === (players === "quarry") ? "quarry" : "pursuer"),
      onAdd,
      onClose: close,
    },
    leadField &&
      leadField.choices.length > 1 &&
      h(Field, { field: leadField, value: lead, onChange: setLead, refusal: null }),
  );
}
