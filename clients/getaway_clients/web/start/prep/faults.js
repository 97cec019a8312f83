// Asks the server for a draft's faults, and again whenever typing pauses.
import { faultsIn, faultWithPlace } from "../../forms/faults.js";
import { useEffect, useState } from "../../ui/html.js";
import { Refusal } from "../../ui/http.js";
import { hostRequest } from "../host.js";
import { allOf, nameOf, scenarioOf } from "./draft.js";
import { danglingReferences } from "./references.js";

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
async function checkOnServer(draft, query = "") {
  try {
    const body = scenarioOf(draft);
    const { toml, abilities } = await hostRequest(`/scenarios/check${query}`, { body });
    return { faults: new Map(), toml, abilities };
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "invalid")) throw error;
    const listed = error.faults.length > 0 ? error.faults : [{ field: "", message: error.message }];
    return { faults: sorted(draft, listed), more: error.moreFaults };
  }
}

/**
 * Returns the server's check, with the faults added that only prep looks for. A draft whose only
 * fault is an empty side has its TOML and abilities all the same.
 * @param {Draft} draft
 * @param {Wire.Rulebook} rulebook
 */
export async function check(draft, rulebook) {
  let checked = await checkOnServer(draft);
  if (checked.faults.size === 1 && checked.faults.get("")?.[0]?.field === "characters")
    checked = { ...(await checkOnServer(draft, "?draft=true")), faults: checked.faults };
  for (const actor of draft.cast) {
    const dangling = danglingReferences(draft, rulebook, actor);
    if (dangling.length > 0)
      checked.faults.set(actor.id, [...(checked.faults.get(actor.id) ?? []), ...dangling]);
  }
  return checked;
}

/**
 * Returns the faults as sentences that say whose they are, for showing away from their forms.
 * @param {Draft} draft
 * @param {Wire.Rulebook} rulebook
 * @param {Iterable<[number | string, Wire.Fault[]]>} faults
 */
export function faultSentences(draft, rulebook, faults) {
  const scene = rulebook.scenes.find(({ kind }) => kind === draft.scene.kind)?.schema;
  /** @type {Record<string, [string, object | undefined]>} */
  const parts = {
    title: ["Title: ", {}],
    scene: ["The scene: ", scene],
    options: ["House rules: ", rulebook.options],
  };
  return [...faults].flatMap(([where, own]) => {
    const actor = draft.cast.find(({ id }) => id === where);
    const [whose, form] = actor
      ? [`${nameOf(actor)}: `, rulebook[actor.type]]
      : (parts[where] ?? [""]);
    return own.map((fault) => whose + faultWithPlace(fault, form));
  });
}

/**
 * @param {Draft} draft
 * @param {Wire.Rulebook} rulebook
 */
export function useFaults(draft, rulebook) {
  const [found, setFound] = useState(/** @type {Checked & { error?: Error }} */ ({}));
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(async () => {
      const answer = await check(draft, rulebook).catch((error) => ({ error }));
      if (wanted) setFound(answer);
    }, PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [draft]);
  return found;
}
