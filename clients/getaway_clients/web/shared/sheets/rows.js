// Models the sheets that have been read and not yet added, with what the GM has chosen for each.

import { titled } from "../../ui/words.js";
import { freeName, LONGEST_NAME } from "../names.js";

/** @typedef {"quarry" | "pursuer"} Side */
/** @typedef {{ vehicle: string, drives: boolean }} Seat `vehicle` is a `Ride`'s key */
/** @typedef {{ key: string, name: string, side: Side }} Ride a vehicle that somebody can board */
/**
 * @typedef {object} Row
 * @property {string} key
 * @property {"character" | "vehicle"} type
 * @property {Record<string, any>} sheet the keys of a scenario file, but for the side and the crew
 * @property {string} source where it was read from
 * @property {string[]} warnings what was guessed or left out
 * @property {boolean} wanted
 * @property {Side} side
 * @property {Seat} [seat]
 * @property {boolean} [added] it is at the table already, though others were refused
 * @property {string} [refusal] why the server did not add it
 */

export const SIDES = /** @type {const} */ (["quarry", "pursuer"]);

let made = 0;

/**
 * @param {Row["type"]} type
 * @param {Row["sheet"]} sheet
 * @param {string} source
 * @returns {Row}
 */
export function newRow(type, sheet, source) {
  return { key: `row-${made++}`, type, sheet, source, warnings: [], wanted: true, side: "pursuer" };
}

/**
 * Makes a row for each entry that the server read. A warning that begins with an entry's name goes
 * to that entry, and the others are returned as `general`.
 * @param {Wire.Sheets} sheets
 * @param {string} source
 * @param {boolean} isFile
 */
export function rowsOf({ characters, vehicles, warnings }, source, isFile) {
  const rows = [
    ...vehicles.map((sheet) => newRow("vehicle", sheet, source)),
    ...characters.map((sheet) => newRow("character", sheet, source)),
  ];
  const longestFirst = rows.toSorted((a, b) => b.sheet.name.length - a.sheet.name.length);
  const general = [];
  for (const warning of warnings) {
    const row = longestFirst.find(({ sheet }) => warning.startsWith(`${sheet.name}: `));
    if (row) row.warnings.push(warning.slice(row.sheet.name.length + 2));
    else general.push(warning);
  }
  // Most stat blocks have no name, and a file's own is a better placeholder than the server's.
  const stem = [...source.replace(/\.\w+$/, "").trim()].slice(0, LONGEST_NAME).join("");
  for (const row of rows)
    if (isFile && stem && row.sheet.name.startsWith(`Unnamed ${row.type}`))
      row.sheet = { ...row.sheet, name: titled(stem) };
  return { rows, general };
}

/**
 * Returns the rows under names that neither `taken` nor an earlier row has.
 * @param {Row[]} rows
 * @param {string[]} taken
 * @returns {Row[]}
 */
export function freshlyNamed(rows, taken) {
  const names = [...taken];
  return rows.map((row) => {
    if (!row.wanted || row.added) return row;
    const name = freeName(row.sheet.name.trim() || `Unnamed ${row.type}`, names);
    names.push(name);
    return { ...row, sheet: { ...row.sheet, name } };
  });
}

/**
 * Returns the rows with one replaced. A driver whose seat it takes becomes a passenger.
 * @param {Row[]} rows
 * @param {Row} changed
 */
export const withRow = (rows, changed) =>
  rows.map((row) => {
    if (row.key === changed.key) return changed;
    const displaced = changed.seat?.drives && row.seat?.vehicle === changed.seat.vehicle;
    return displaced && row.seat ? { ...row, seat: { ...row.seat, drives: false } } : row;
  });

/**
 * Gives each rider its vehicle's side. One whose vehicle is left out or gone is put on foot.
 * @param {Row[]} rows
 * @param {Ride[]} rides
 * @returns {Row[]}
 */
export const boarded = (rows, rides) =>
  rows.map((row) => {
    const ride = rides.find(({ key }) => key === row.seat?.vehicle);
    return ride ? { ...row, side: ride.side } : { ...row, seat: undefined };
  });
