// Words the refusal of an offer's values in the labels of the offer's form.
import { Refusal } from "../ui/http.js";
import { faultSentence, faultsIn, faultWithPlace } from "./faults.js";

/**
 * Returns the schema of a field that holds a part of a scenario file.
 * @param {Wire.Field} field
 * @param {any} value
 * @param {Wire.Rulebook | undefined} rulebook
 */
export function schemaOf({ type }, value, rulebook) {
  if (type === "scene") return rulebook?.scenes.find(({ kind }) => kind === value?.kind)?.schema;
  if (type === "character" || type === "vehicle" || type === "options") return rulebook?.[type];
}

/**
 * Returns the error with a message such as "Side: Fill this in." in place of one that begins with
 * a path, such as `vehicle.side`.
 * @param {Error} error
 * @param {Wire.OfferRow} offer
 * @param {Record<string, any> | undefined} values
 * @param {Wire.Rulebook | undefined} rulebook
 */
export function inFormsWords(error, offer, values, rulebook) {
  if (!(error instanceof Refusal) || !error.message.startsWith(`${error.field}: `)) return error;
  const fault = { field: error.field ?? "", message: error.message };
  error.message = faultWithPlace(fault);
  for (const field of offer.fields) {
    const [own] = faultsIn([fault], field.name);
    if (!own) continue;
    error.message = own.field
      ? faultWithPlace(own, schemaOf(field, values?.[field.name], rulebook))
      : `${field.label}: ${faultSentence(own)}`;
  }
  return error;
}
