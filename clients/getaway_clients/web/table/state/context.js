// Defines the context that every component reads: the table as it is drawn, and the ways to act on
// it.
import { useState } from "../../ui/html.js";
import { useContext } from "../../vendor/hooks.js";
import { createContext } from "../../vendor/preact.js";

/** @typedef {{ [Name in keyof Wire.Panels]-?: NonNullable<Wire.Panels[Name]> }} Panels */
/** @typedef {Record<string, any>} Values */
/**
 * A viewpoint is what a viewer looks at in place of their live view: a past moment, or another's
 * view.
 * @typedef {object} Viewpoint
 * @property {number | null} seq a past moment, or null for the present
 * @property {string} eyes a seat's id, "spectator", or "" for the viewer's own
 */
/**
 * @typedef {object} Table
 * @property {Panels} panels
 * @property {Wire.View} view
 * @property {Wire.View} liveView the live table, whatever the viewpoint is
 * @property {import("./connection.js").ConnectionState} connectionState
 * @property {import("./connection.js").Connection["resumed"]} resumed
 * @property {Wire.Rulebook | undefined} rulebook
 * @property {Viewpoint | null} viewpoint
 * @property {(viewpoint: Viewpoint | null) => void} setViewpoint
 * @property {(command: import("../../shared/socket.js").Command) => Promise<void>} send
 * @property {(offer: Wire.OfferRow, values?: Values, words?: string) => Promise<void>} takeOffer
 * @property {(route: string, call?: import("../../ui/http.js").Call) => Promise<any>} api
 * @property {(source: File | string) => Promise<Wire.Sheets>} readSheets
 * @property {(name: string, route: string) => Promise<void>} download
 * @property {(dialog: import("../../ui/html.js").Children) => void} open
 * @property {() => void} close
 * @property {(work: Promise<unknown>) => Promise<void>} toastErrors shows its error in a toast
 * @property {() => void} leave forgets this browser's seat
 */

export const TableContext = createContext(/** @type {Table} */ ({}));

export const useTable = () => useContext(TableContext);

/**
 * These stand in for the panels that this viewer is not sent, or has not been sent yet.
 * @type {Panels}
 */
export const EMPTY_PANELS = {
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
    /** @type {import("../../ui/http.js").Refusal | null} */ (null),
  );
  const attempt = (/** @type {Promise<unknown>} */ work) => {
    setRefusal(null);
    return work.catch(setRefusal);
  };
  return { attempt, refusal };
}

/**
 * Returns the query string that asks a route to answer for the viewpoint's viewer.
 * @param {Viewpoint | null} viewpoint
 * @param {Record<string, string>} [others]
 */
export const viewpointQuery = (viewpoint, others = {}) =>
  `?${new URLSearchParams(viewpoint?.eyes ? { ...others, as: viewpoint.eyes } : others)}`;
