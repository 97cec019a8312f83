// Finds what a tool's fields hold now, so that its form starts there and changes only what is edited.
import { actorNamed } from "../state/selectors.js";

/** @import { Panels, Values } from "../state/context.js" */

/**
 * Returns the present value of the figure that these values pick, if it has one.
 * @param {Panels} panels
 * @param {Wire.Edit} edit
 * @param {Values} values
 */
function figureOf(panels, { figure, counter = "", owner, value }, values) {
  const name = owner || values.target;
  const named = (/** @type {{ name: string }} */ row) => row.name === name;
  const ride = panels.vehicles.find((row) => row.driver === name || row.passengers.includes(name));
  switch (figure) {
    case "wounds":
      return actorNamed(panels, name)?.wounds;
    case "points":
      return name ? panels.characters.find(named)?.points : panels.encounter.gm_points;
    case "counter":
      return actorNamed(panels, name)?.counters?.[counter] ?? value;
    case "lead":
      return panels.chase.leads.find(
        ({ quarry, pursuer }) => quarry === values.quarry && pursuer === values.pursuer,
      )?.lead;
    case "place":
      return panels.chase.parties.find(named)?.place;
    case "card":
    case "score":
      return panels.initiative.order.find((row) => named(row) || row.members?.includes(name))?.[
        figure
      ];
    case "ride":
      return ride?.name;
    case "seat":
      return ride?.driver === name && ride?.name === values.vehicle ? "driver" : undefined;
    default:
      return value;
  }
}

/**
 * Returns the values of an offer's form: those given, or else the present ones, or the defaults.
 * @param {Panels} panels
 * @param {Wire.OfferRow} offer
 * @param {Values} given
 * @returns {Values}
 */
export function withPresent(panels, { fields, edits = [] }, given) {
  const values = Object.fromEntries(
    fields.map((field) => [field.name, given[field.name] ?? field.default]),
  );
  for (const edit of edits) {
    const field = fields.find(({ name }) => name === edit.field);
    const picked = edit.choice
      ? values[fields[0]?.name ?? ""] === edit.choice
      : !edit.owner || edit.owner === values.target;
    if (!field || !picked || given[field.name] !== undefined) continue;
    const now = figureOf(panels, edit, values);
    const fits = field.type !== "choice" || field.choices.some(({ value }) => value === now);
    if (now != null && fits) values[field.name] = now;
  }
  return values;
}

/**
 * Returns the table that a field edits, such as a sheet, or nothing if the field makes a new one.
 * @param {Panels} panels
 * @param {Wire.Field} field
 * @param {string | undefined} target
 * @returns {Values | undefined}
 */
export function editedTable(panels, { type }, target) {
  if (type === "options") return panels.encounter.options;
  return target && (type === "character" || type === "vehicle") ? panels.sheets[target] : undefined;
}

/**
 * Returns whether a field picks whose figure the tool changes. Such fields come before that one.
 * @param {Wire.OfferRow} offer
 * @param {string} name
 */
export function picksSubject({ fields, edits = [] }, name) {
  const first = fields.findIndex((field) => edits.some((edit) => edit.field === field.name));
  return name === "target" || fields.findIndex((field) => field.name === name) < first;
}

/**
 * Returns whether a field takes the new value of a figure that has a present one.
 * @param {Wire.OfferRow} offer
 * @param {Wire.Field} field
 */
export const isFigure = ({ edits = [] }, { name, type }) =>
  type !== "bool" && edits.some(({ field }) => field === name);
