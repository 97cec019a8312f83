// Adds dropped or pasted sheets to a running encounter, with one of the GM's tools for each.
import { SheetsDialog } from "../../shared/sheets/dialog.js";
import { h, useState } from "../../ui/html.js";
import { useTable } from "../state/context.js";
import { toolNamed } from "../state/find-tool.js";
import { Field } from "./fields.js";

/** @import { Row } from "../../shared/sheets/rows.js" */

// This prefixes the key of a vehicle that is already in the encounter.
const AT_TABLE = "at-table:";

/**
 * Returns the values of `add-character` or `add-vehicle` for a row. A new vehicle comes after its
 * crew and names them, so that it never stands in the scene with nobody aboard.
 * @param {Row} row
 * @param {Row[]} inEncounter the rows that have been added
 */
function valuesFor({ key, type, sheet, side, seat }, inEncounter) {
  if (type === "character") {
    const aboard = seat?.vehicle.startsWith(AT_TABLE) && {
      vehicle: seat.vehicle.slice(AT_TABLE.length),
      seat: seat.drives ? "driver" : "passenger",
    };
    return { character: { ...sheet, side }, ...aboard };
  }
  const crew = (/** @type {boolean} */ drives) =>
    inEncounter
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

  /** @type {(rows: Row[], reportRow: import("../../shared/sheets/dialog.js").ReportRow) => Promise<void>} */
  async function onAdd(rows, reportRow) {
    const inEncounter = rows.filter(({ added }) => added);
    const charactersFirst = rows.toSorted((a, b) => a.type.localeCompare(b.type));
    for (const row of charactersFirst.filter(({ added }) => !added)) {
      const offer = toolNamed(panels, `add-${row.type}`)?.id ?? "";
      const values = { ...valuesFor(row, inEncounter), lead: row.seat ? "" : lead };
      try {
        await send({ type: "act", offer, values, words: "" });
        inEncounter.push(row);
        reportRow(row);
      } catch (error) {
        reportRow(row, /** @type {Error} */ (error).message);
      }
    }
  }

  return h(
    SheetsDialog,
    {
      rulebook,
      sources,
      readSheets,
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
