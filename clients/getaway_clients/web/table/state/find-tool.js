// Looks up the GM's tools among the offers. Nobody else is offered any.

/**
 * Returns one of the tools that every ruleset has. Find a ruleset's own with `toolEditing`.
 * @param {import("./context.js").Panels} panels
 * @param {string} action
 */
export const toolNamed = ({ offers }, action) =>
  offers.find((offer) => offer.kind === "gm" && offer.action === action);

/**
 * Returns the first tool that says it edits such a figure, with what it says.
 * @param {import("./context.js").Panels} panels
 * @param {Wire.Edit["figure"]} figure
 * @param {(edit: Wire.Edit) => boolean} [fits]
 */
export function toolEditing({ offers }, figure, fits = () => true) {
  for (const offer of offers) {
    const edit = offer.edits?.find((each) => each.figure === figure && fits(each));
    if (edit) return { offer, edit };
  }
}

/**
 * Returns the form values that pick one owner's figure in a tool that has no target.
 * @param {Wire.OfferRow} offer
 * @param {Wire.Edit} edit
 */
export const choiceOf = ({ fields: [first] }, { choice }) =>
  first && choice ? { [first.name]: choice } : {};

/**
 * Returns whether an actor is among the tool's targets.
 * @param {Wire.OfferRow} offer
 * @param {string} name
 */
export const hasTarget = ({ fields }, name) =>
  fields.some(
    (field) => field.name === "target" && field.choices.some(({ value }) => value === name),
  );
