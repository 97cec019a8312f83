// Switches a scene's form between kinds of scene without losing what was typed for any.
import { shapeOf } from "./schema.js";

/** @typedef {Record<string, any>} Scene the keys of a `[scene]` table */

/**
 * Returns a schema's required keys, each with its first example or choice, so that a new form is
 * valid.
 * @param {import("./schema.js").Schema} schema
 * @returns {Record<string, any>}
 */
export function requiredDefaults({ properties = {}, required = [] }) {
  const first = (/** @type {string} */ key) => {
    const shape = shapeOf(properties[key] ?? {});
    return shape.examples?.[0] ?? shape.enum?.[0] ?? null;
  };
  return Object.fromEntries(required.map((key) => [key, first(key)]));
}

/**
 * Returns the scene of another kind, as it was when that kind was last chosen. The first time, it
 * takes over the settings that suit both kinds.
 * @param {{ scene: Scene, setAside?: Record<string, Scene> }} form `setAside` is by kind
 * @param {Wire.SceneForm} chosen
 */
export function withKind({ scene, setAside = {} }, { kind, schema }) {
  const suits = (/** @type {[string, any]} */ [key, value]) => {
    if (!(key in schema.properties)) return false;
    const { type, enum: choices } = shapeOf(schema.properties[key]);
    return choices?.includes(value) ?? (type !== "integer" || !Number.isNaN(Number(value)));
  };
  const shared = Object.fromEntries(Object.entries(scene).filter(suits));
  return {
    scene: setAside[kind] ?? { ...requiredDefaults(schema), ...shared, kind },
    setAside: { ...setAside, [scene.kind]: scene },
  };
}
