// What the server finds wrong with a draft, asked again whenever typing pauses.
import { useEffect, useState } from "../../ui/html.js";
import { Refusal } from "../../ui/http.js";
import { ask } from "../host.js";
import { removed } from "./casting.js";
import { allOf, blankScenario, scenarioOf } from "./draft.js";

/** @import { Draft } from "./draft.js" */
/**
 * By where it is: an actor's id, "title", "scene", "options", or "" for anywhere else.
 * @typedef {Map<number | string, import("../../forms/schema.js").Fault>} Faults
 */

const PAUSE_MS = 300;
const MOST_FAULTS = 8;

/**
 * A check names only the first fault, so the faulty part is set aside and the rest checked again.
 * @param {Draft} draft
 * @param {Wire.Rulebook} rulebook
 * @returns {Promise<{ faults: Faults, toml?: string }>} a sound draft comes with its file
 */
export async function check(draft, rulebook) {
  /** @type {Faults} */
  const faults = new Map();
  /** @type {Record<string, unknown>} */
  const sound = { ...blankScenario(rulebook), options: {} };
  for (let rest = draft; faults.size < MOST_FAULTS; ) {
    try {
      const { toml } = await ask("/scenarios/check", { body: scenarioOf(rest) });
      return faults.size ? { faults } : { faults, toml };
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "invalid")) throw error;
      const [, part = "", at, field = ""] =
        /^(\w+)(?:\[(\d+)\])?\.?(.*)/.exec(error.field ?? "") ?? [];
      const actor = allOf(rest, part === "vehicles" ? "vehicle" : "character")[Number(at)];
      const where = actor?.id ?? (part in sound ? part : "");
      if (faults.has(where)) break;
      faults.set(where, { field, message: error.message.replace(`${error.field}: `, "") });
      rest = actor ? removed(rest, actor) : { ...rest, [part]: sound[part] };
    }
  }
  return { faults };
}

/**
 * @param {Draft} draft
 * @param {Wire.Rulebook} rulebook
 */
export function useFaults(draft, rulebook) {
  const [found, setFound] = useState(/** @type {{ faults?: Faults, error?: Error }} */ ({}));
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
