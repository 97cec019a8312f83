// Keeps the keys of a sheet that name an entry in one of the scene's lists, such as the place on a
// route where somebody waits, in step with that list.
import { shapeOf } from "../../forms/schema.js";

/** @import { Actor, Draft, Sheet } from "./draft.js" */

/** @param {string | null | undefined} name */
const normalized = (name) => (name ?? "").toLowerCase().replace(/[\s_'’-]/g, "");

/**
 * Returns each of an actor's references into a list that this kind of scene has.
 * @param {Wire.Rulebook} rulebook
 * @param {Sheet} scene
 * @param {Actor} actor
 */
function referencesOf(rulebook, scene, { type, sheet }) {
  const settings = rulebook.scenes.find(({ kind }) => kind === scene.kind)?.schema.properties ?? {};
  return Object.entries(rulebook[type].properties).flatMap(([key, part]) => {
    const list = shapeOf(part).refers_to;
    if (!list || !settings[list] || !normalized(sheet[key])) return [];
    /** @type {Sheet[]} */
    const entries = scene[list] ?? settings[list].default ?? [];
    const row = entries.findIndex(({ name }) => normalized(name) === normalized(sheet[key]));
    return [{ key, list, entries, row }];
  });
}

/**
 * Returns the draft with an edited scene, in which references follow the entries that are renamed.
 * They follow the row, since a half-typed name may be blank or the same as another.
 * @param {Draft} draft
 * @param {Wire.Rulebook} rulebook
 * @param {Sheet} scene
 * @returns {Draft}
 */
export function withScene(draft, rulebook, scene) {
  const cast = draft.cast.map((actor) => {
    const sheet = { ...actor.sheet };
    /** @type {Record<string, number>} */
    const follows = {};
    for (const { key, list, entries, row } of referencesOf(rulebook, draft.scene, actor)) {
      /** @type {Sheet[]} */
      const now = scene[list] ?? entries;
      const at = actor.follows?.[key] ?? row;
      const entry = entries[at];
      if (!entry) continue;
      const moved = now.length === entries.length ? at : now.indexOf(entry);
      if (moved >= 0) follows[key] = moved;
      if (now[moved]?.name?.trim()) sheet[key] = now[moved].name;
    }
    return { ...actor, sheet, follows };
  });
  return { ...draft, scene, cast };
}

/**
 * Returns a fault for each of an actor's references that names nothing in the scene.
 * @param {Draft} draft
 * @param {Wire.Rulebook} rulebook
 * @param {Actor} actor
 * @returns {Wire.Fault[]}
 */
export const danglingReferences = ({ scene }, rulebook, actor) =>
  referencesOf(rulebook, scene, actor)
    .filter(({ row }) => row < 0)
    .map(({ key, list }) => ({
      field: key,
      message: `"${actor.sheet[key]}" is not on the scene's ${list}`,
    }));
