// Moves a draft to another ruleset that takes the same sheets.
import { requiredDefaults } from "../../forms/scene-kinds.js";
import { labelOf, shapeOf } from "../../forms/schema.js";
import { listed } from "../../ui/words.js";

/** @import { Draft, Sheet } from "./draft.js" */
/** @import { Schema } from "../../forms/schema.js" */

/**
 * Returns the rulesets among which a cast can move, its own included.
 * @param {Wire.Rulebook} rulebook
 * @param {Wire.Rulebook[]} rulebooks
 */
export const kindred = ({ system }, rulebooks) =>
  rulebooks.filter((other) => system && other.system === system);

/** @type {(form: Schema | undefined, key: string) => Schema} */
const shapeIn = (form, key) => shapeOf(form?.properties?.[key] ?? {});

/**
 * Sorts a form's values into those that mean the same in another form, and the names of those that
 * are lost. A value at its default is neither, so that the new ruleset's own default applies.
 * @param {Sheet} values
 * @param {Schema | undefined} from
 * @param {Schema} to
 */
function carry(values, from, to) {
  const chosen = Object.entries(values).filter(
    ([key, value]) => key !== "kind" && value != null && value !== shapeIn(from, key).default,
  );
  const fits = (/** @type {[string, unknown]} */ [key, value]) => {
    const [was, now] = [shapeIn(from, key), shapeIn(to, key)];
    const isKnown = key in (to.properties ?? {});
    return isKnown && (now.enum ? now.enum.includes(value) : !was.enum && was.type === now.type);
  };
  const lost = chosen.filter((entry) => !fits(entry));
  return {
    kept: Object.fromEntries(chosen.filter(fits)),
    lost: lost.map(([key]) => labelOf(key, shapeIn(from, key))),
  };
}

/**
 * Returns the draft under other rules with its whole cast, and a step that names what was lost.
 * @param {Draft} draft
 * @param {Wire.Rulebook} from
 * @param {Wire.Rulebook} to
 * @returns {[Draft, { label: string, announced: true }]}
 */
export function moved(draft, from, to) {
  const sceneIn = (/** @type {Wire.Rulebook} */ { scenes }) =>
    scenes.find(({ kind }) => kind === draft.scene.kind);
  const { kind, schema = {} } = sceneIn(to) ?? to.scenes[0] ?? {};
  const scene = carry(draft.scene, sceneIn(from)?.schema, schema);
  const options = carry(draft.options, from.options, to.options);
  const lost = [...scene.lost, ...options.lost];
  const loss = lost.length ? ` ${listed(lost)} did not carry over.` : "";
  return [
    {
      ...draft,
      ruleset: to.id,
      scene: { kind, ...requiredDefaults(schema), ...scene.kept },
      options: options.kept,
      setAside: {},
    },
    { label: `Moved to ${to.title}, with the whole cast.${loss}`, announced: true },
  ];
}
