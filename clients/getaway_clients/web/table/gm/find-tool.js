// Looks up the GM's tools among the offers. Nobody else is offered any.

/**
 * @param {import("../context.js").Panels} panels
 * @param {string} action
 */
export const toolNamed = ({ offers }, action) =>
  offers.find((offer) => offer.kind === "gm" && offer.action === action);

/**
 * @param {Wire.OfferRow} offer
 * @param {string} name
 */
export const aimsAt = ({ fields }, name) =>
  fields.some(
    (field) => field.name === "target" && field.choices.some(({ value }) => value === name),
  );
