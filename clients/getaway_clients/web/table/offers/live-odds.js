// Fetches a form's odds for its current values, with one request for each change.
import { useEffect, useState } from "../../ui/html.js";
import { useLoad } from "../../ui/load.js";
import { useTable } from "../state/context.js";

/** @import { Values } from "../state/context.js" */

const TYPING_PAUSE_MS = 300;

/** @param {Wire.Field} field */
export const hasOdds = ({ choices, odds_on_request }) => choices[0]?.odds || odds_on_request;

/** @param {Wire.OfferRow} offer */
export const hasRoll = ({ preview, fields }) => Boolean(preview) || fields.some(hasOdds);

/** @param {Wire.Field} field */
const withoutOdds = (field) => ({
  ...field,
  odds: null,
  choices: field.choices.map(({ value, label }) => ({ value, label })),
});

/**
 * Returns `text` as it was when it last stopped changing.
 * @param {string} text
 */
function useDebounced(text) {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(setSettled, TYPING_PAUSE_MS, text);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

/**
 * Returns the offer's preview and fields for these values. While `pending`, they are still those
 * of earlier values. If the server cannot be asked, they have no odds.
 * @param {Wire.OfferRow} offer
 * @param {Values} values
 * @param {boolean} unfolded the advanced fields are in view, and the row has odds for only some
 */
export function useOdds(offer, values, unfolded) {
  const { api, connectionState } = useTable();
  const changed = offer.fields.filter((field) => values[field.name] !== field.default);
  const picked = changed.filter(({ type }) => type !== "text");
  const format = (/** @type {Wire.Field[]} */ fields) =>
    JSON.stringify(fields.map(({ name }) => [name, values[name]]));
  // Text changes no odds, but it can name a modifier, so it is sent when the typing pauses.
  const text = useDebounced(format(changed.filter(({ type }) => type === "text")));
  const key = format(picked);
  const lacksOdds = offer.fields.some((field) => field.odds_on_request && !field.advanced);
  const wanted = hasRoll(offer) && (picked.length > 0 || unfolded || lacksOdds);
  const halfTyped = picked.some(({ name, type }) => type === "int" && values[name] === "");

  async function fetchOdds() {
    /** @type {Wire.FormOdds} */
    const odds = await api("/odds", { body: { offer: offer.id, values } });
    return { ...odds, key, offer };
  }
  const { value, error } = useLoad(wanted && !halfTyped ? fetchOdds : null, [
    offer,
    key,
    text,
    wanted,
    connectionState.view?.seq, // A brief row stays the same when only the odds that it lacks change.
    connectionState.status === "live", // A request that failed in an outage is made again after it.
  ]);
  const isCurrent = value?.key === key && value.offer === offer;
  if (!wanted || (!picked.length && !isCurrent)) {
    return { preview: offer.preview, fields: offer.fields, pending: false };
  }
  if (error) return { preview: null, fields: offer.fields.map(withoutOdds), pending: false, error };
  const { preview, fields } = value ?? offer;
  return { preview, fields, pending: !isCurrent };
}
