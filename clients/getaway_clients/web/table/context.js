// What every part of the page can reach: the table as it is drawn, and the ways to act on it.
import { useState } from "../ui/html.js";
import { useContext } from "../vendor/hooks.js";
import { createContext } from "../vendor/preact.js";

/** @typedef {{ [Name in keyof Wire.Panels]-?: NonNullable<Wire.Panels[Name]> }} Panels */
/** @typedef {Record<string, any>} Values */
/**
 * Where a viewer is looking, when that is not at the live table through their own eyes.
 * @typedef {object} Lens
 * @property {number | null} seq a past moment, or null for the present
 * @property {string} eyes a seat's id, "spectator", or "" for the viewer's own
 */
/**
 * @typedef {object} Table
 * @property {Panels} panels
 * @property {Wire.View} view
 * @property {Wire.View} present the live table, wherever the lens points
 * @property {import("./connection.js").Feed} feed
 * @property {Wire.Rulebook | undefined} rulebook
 * @property {Lens | null} lens
 * @property {(lens: Lens | null) => void} look
 * @property {(command: import("./connection.js").Command) => Promise<void>} send
 * @property {(offer: Wire.OfferRow, values?: Values, words?: string) => Promise<void>} take
 * @property {(route: string, call?: import("../ui/http.js").Call) => Promise<any>} api
 * @property {(source: File | string) => Promise<Wire.Sheets>} readSheets
 * @property {(name: string, route: string) => Promise<void>} download
 * @property {(dialog: import("../ui/html.js").Children) => void} open
 * @property {() => void} close
 * @property {(work: Promise<unknown>) => void} report shows why it failed, if it does
 * @property {() => void} leave forgets this browser's seat
 */

export const TableContext = createContext(/** @type {Table} */ ({}));

export const useTable = () => useContext(TableContext);

/**
 * What stands in for a panel that this viewer is not sent, or not yet.
 * @type {Panels}
 */
export const BLANK = {
  initiative: { round: 0, order: [] },
  chase: {
    kind: "",
    started: false,
    outcome: null,
    leads: [],
    parties: [],
    facts: [],
    track: null,
  },
  vehicles: [],
  characters: [],
  sheets: {},
  encounter: { title: "Getaway", ruleset: "", options: {} },
  offers: [],
  waiting: [],
  table: {
    seats: [],
    paused: false,
    archived: false,
    secrets_released: false,
    take_back: null,
    autopilot: [],
    autopilot_stopped: false,
  },
  you: { role: "spectator", seat: null, characters: [] },
  timeline: { undo: null, redo: null },
};

/** Runs a dialog's work, and keeps its refusal for the dialog to show. */
export function useAttempt() {
  const [refusal, setRefusal] = useState(
    /** @type {import("../ui/http.js").Refusal | null} */ (null),
  );
  const attempt = (/** @type {Promise<unknown>} */ work) => {
    setRefusal(null);
    work.catch(setRefusal);
  };
  return { attempt, refusal };
}

/**
 * The query that asks for an answer through the lens's eyes.
 * @param {Lens | null} lens
 * @param {Record<string, string>} [others]
 */
export const through = (lens, others = {}) =>
  `?${new URLSearchParams(lens?.eyes ? { ...others, as: lens.eyes } : others)}`;
