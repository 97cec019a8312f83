// Asks the server for a draft's faults, and again whenever typing pauses.
import { faultsIn } from "../../forms/faults.js";
import { useEffect, useState } from "../../ui/html.js";
import { Refusal } from "../../ui/http.js";
import { hostRequest } from "../host.js";
import { allOf, scenarioOf } from "./draft.js";

/** @import { Draft } from "./draft.js" */
/**
 * Faults are keyed by an actor's id, "title", "scene", "options", or "" for anywhere else.
 * @typedef {Map<number | string, Wire.Fault[]>} Faults
 */

/** @typedef {{ faults?: Faults, more?: boolean } & Partial<Wire.CheckedScenario>} Checked */

const PAUSE_MS = 300;

/**
 * Sorts a draft's faults by the part of the page that shows them.
 * @param {Draft} draft
 * @param {Wire.Fault[]} listed
 */
function sorted(draft, listed) {
  /** @type {Faults} */
  const faults = new Map();
  for (const fault of listed) {
    const [place = "", section, at] = /^(\w+)(?:\[(\d+)\])?/.exec(fault.field) ?? [];
    const type = section === "vehicles" ? "vehicle" : section === "characters" && "character";
    const actor = type ? allOf(draft, type)[Number(at)] : undefined;
    const where = actor?.id ?? (["title", "scene", "options"].includes(place) ? place : "");
    const own = where === "" ? [fault] : faultsIn([fault], place);
    faults.set(where, [...(faults.get(where) ?? []), ...own]);
  }
  return faults;
}

/**
 * Checks a draft on the server. A valid one comes back with its TOML and its characters' abilities.
 * `more` says that the server listed only the first faults.
 * @param {Draft} draft
 * @returns {Promise<Checked & { faults: Faults }>}
 */
export async function check(draft) {
  try {
    const { toml, abilities } = await hostRequest("/scenarios/check", { body: scenarioOf(draft) });
    return { faults: new Map(), toml, abilities };
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "invalid")) throw error;
    const listed = error.faults.length > 0 ? error.faults : [{ field: "", message: error.message }];
    return { faults: sorted(draft, listed), more: error.moreFaults };
  }
}

/** @param {Draft} draft */
export function useFaults(draft) {
  const [found, setFound] = useState(/** @type {Checked & { error?: Error }} */ ({}));
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(async () => {
      const answer = await check(draft).catch((error) => ({ error }));
      if (wanted) setFound(answer);
    }, PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [draft]);
  return found;
}
