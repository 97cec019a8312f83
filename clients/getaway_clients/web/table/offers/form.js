// Any offer as a form, with its odds kept true as the fields change.
import { faultsIn, recap } from "../../forms/faults.js";
import { icon } from "../../ui/button.js";
import { Dialog } from "../../ui/dialog.js";
import { h, html, submit, useLayoutEffect, useState } from "../../ui/html.js";
import { problem, useLoad } from "../../ui/load.js";
import { useAttempt, useTable } from "../context.js";
import { Field, ownField } from "./fields.js";
import { chance, workings } from "./odds.js";

/** @import { Panels, Values } from "../context.js" */

const SHEETS = ["character", "vehicle", "scene", "options"];
const WORDS = ownField({ name: "words", label: "In your own words (optional)", type: "text" });

/**
 * What a field holds until it is touched. An edit starts from what it edits.
 * @param {Panels} panels
 * @param {Wire.Field} field
 * @param {string | undefined} target
 */
function startOf(panels, { type, default: usual }, target) {
  if (type === "options") return panels.encounter.options;
  if (!SHEETS.includes(type)) return usual;
  return (type !== "scene" && target && panels.sheets[target]) || usual || {};
}

/**
 * The offer as it stands with these values: its preview, and the odds on each of its choices.
 * @param {Wire.OfferRow} offer
 * @param {Values} values
 */
function useOdds(offer, values) {
  const { api } = useTable();
  // Text changes no odds, and asking at every letter would be wasteful.
  const telling = offer.fields.filter(({ type }) => type !== "text");
  const changed = telling.filter((field) => values[field.name] !== field.default);
  const rolls = offer.preview || offer.fields.some(({ choices }) => choices[0]?.odds);
  /** @type {(others?: Values) => Promise<Wire.Preview | null>} */
  const ask = (others) =>
    api("/preview", { body: { offer: offer.id, values: { ...values, ...others } } });
  /** @param {Wire.Field} field */
  async function reckoned(field) {
    if (changed.every((other) => other === field) || !field.choices[0]?.odds) return field;
    const choices = field.choices.map(async (choice) => ({
      ...choice,
      odds: (await ask({ [field.name]: choice.value }))?.odds,
    }));
    return { ...field, choices: await Promise.all(choices) };
  }
  const wanted = rolls && changed.length > 0 && changed.every(({ name }) => values[name] !== "");
  const { value, error } = useLoad(async () => {
    if (!wanted) return null;
    const [preview, ...fields] = await Promise.all([ask(), ...offer.fields.map(reckoned)]);
    return { preview, fields };
  }, [offer, JSON.stringify(changed.map(({ name }) => [name, values[name]]))]);
  if (wanted && error) return { preview: null, fields: offer.fields, error };
  return { ...((wanted && value) || offer), error: undefined };
}

/**
 * @typedef {object} FormProps
 * @property {Values} [fixed] values that are settled, and so not shown
 * @property {Values} [start] values to begin with, in place of the defaults
 */

/** @param {FormProps & { offer: Wire.OfferRow }} props */
export function OfferForm({ offer, fixed = {}, start = {} }) {
  const { panels, feed, lens, take } = useTable();
  const { attempt, refusal } = useAttempt();
  const [touched, setTouched] = useState(start);
  const [words, setWords] = useState("");
  const given = { ...touched, ...fixed };
  const target = given.target ?? offer.fields.find(({ name }) => name === "target")?.default;
  const values = Object.fromEntries(
    offer.fields.map((field) => [field.name, given[field.name] ?? startOf(panels, field, target)]),
  );
  const { preview, fields, error } = useOdds(offer, values);
  /** @type {(name: string) => (value: unknown) => void} */
  const change = (name) => (value) => {
    // Another target has another sheet.
    const { character: _character, vehicle: _vehicle, ...rest } = touched;
    const edits = name === "target" && fields.some(({ type }) => SHEETS.includes(type));
    setTouched({ ...(edits ? rest : touched), [name]: value });
  };
  const sheets = offer.fields.filter(({ type }) => SHEETS.includes(type));
  const faults = sheets.flatMap(({ name }) => faultsIn(refusal?.faults ?? [], name));
  const finish = () => feed.busy || attempt(take(offer, values, words));
  return html`<form class="stack" onSubmit=${submit(finish)}>
    ${fields
      .filter(({ name }) => !(name in fixed))
      .map((field) =>
        h(Field, {
          key: field.name,
          field,
          value: values[field.name],
          onChange: change(field.name),
          refusal,
        }),
      )}
    ${preview && html`<p class="preview" aria-live="polite">${workings(preview, true)}${preview.odds && chance(preview.odds)}</p>`}
    ${offer.kind === "play" && h(Field, { field: WORDS, value: words, onChange: setWords, refusal })}
    <footer>
      ${faults.length > 0 ? recap(faults) : problem(refusal ?? error)}
      <button class="button primary" data-action=${offer.action} aria-disabled=${feed.busy}>
        ${lens ? "See what this changes" : offer.kind === "gm" ? "Apply" : offer.label}
      </button>
    </footer>
  </form>`;
}

/** @param {FormProps & { id: string, note?: string }} props */
export function OfferDialog({ id, note, ...form }) {
  const { panels, rulebook, close } = useTable();
  const offer = panels.offers.find((each) => each.id === id);
  useLayoutEffect(() => {
    if (!offer) close();
  }, [offer]);
  if (!offer) return null;
  const subject = offer.actor ?? form.fixed?.target;
  const reminder = offer.rule && rulebook?.reminders[offer.rule];
  return h(
    Dialog,
    {
      title: subject ? `${subject}: ${offer.label}` : offer.label,
      wide: offer.fields.some(({ type }) => SHEETS.includes(type)),
      onClose: close,
    },
    note && html`<p>${note}</p>`,
    reminder &&
      html`<p class="rule">${icon("book")}<span><b>${offer.rule}</b> ${reminder}</span></p>`,
    h(OfferForm, { key: id, offer, ...form }),
  );
}
