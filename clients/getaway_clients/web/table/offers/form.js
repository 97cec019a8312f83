// Draws any offer as a form, and updates its odds as the fields change.
import { faultList, faultsIn } from "../../forms/faults.js";
import { schemaOf } from "../../forms/refusals.js";
import { icon } from "../../ui/button.js";
import { Dialog } from "../../ui/dialog.js";
import { h, html, submit, useLayoutEffect, useState } from "../../ui/html.js";
import { errorMessage, lazy } from "../../ui/load.js";
import { useAttempt, useTable } from "../state/context.js";
import { AdvancedFields } from "./advanced-fields.js";
import { Field, ownField } from "./fields.js";
import { hasOdds, hasRoll, useOdds } from "./live-odds.js";
import { chance, rollSummary } from "./odds.js";
import { editedTable, isFigure, picksSubject, withPresent } from "./present.js";

/** @import { Values } from "../state/context.js" */

const SheetField = lazy(async () => (await import("./sheet-field.js")).SheetField);
const NextSceneDialog = lazy(async () => (await import("../gm/next-scene.js")).NextSceneDialog);

const SHEETS = ["character", "vehicle", "scene", "options"];
const WORDS = ownField({ name: "words", label: "In your own words (optional)", type: "text" });

/**
 * Returns the keys of a table that differ from those of another.
 * @param {Values} table
 * @param {Values} was
 */
const changedKeys = (table, was) =>
  Object.fromEntries(Object.entries(table).filter(([key, value]) => value !== was[key]));

/**
 * Returns how a field's choices are laid out. It follows from the offer as it was sent, so that
 * nothing moves under a finger when new odds arrive.
 * @param {Wire.OfferRow} offer
 * @param {string} name
 */
function layoutOf(offer, name) {
  const field = offer.fields.find((each) => each.name === name);
  if (field && hasOdds(field) && !field.advanced) return "with-odds";
  return hasRoll(offer) ? "in-columns" : undefined;
}

/**
 * @typedef {object} FormProps
 * @property {Values} [fixed] values that are settled, and so not shown
 * @property {Values} [start] values to begin with, in place of the defaults
 */

/** @param {FormProps & { offer: Wire.OfferRow }} props */
export function OfferForm({ offer, fixed = {}, start = {} }) {
  const { panels, rulebook, connectionState, viewpoint, takeOffer } = useTable();
  const { attempt, refusal } = useAttempt();
  const [touched, setTouched] = useState(start);
  const [words, setWords] = useState("");
  // For a sheet or the options, this holds only the edited keys, which are all that is sent.
  const values = withPresent(panels, offer, { ...touched, ...fixed });
  const tableOf = (/** @type {Wire.Field} */ field) => editedTable(panels, field, values.target);
  for (const field of offer.fields)
    if (tableOf(field)) values[field.name] = touched[field.name] ?? {};
  const shownValue = (/** @type {Wire.Field} */ field) =>
    tableOf(field) ? { ...tableOf(field), ...values[field.name] } : values[field.name];
  const [unfolded, setUnfolded] = useState(false);
  const { preview, fields, pending, error } = useOdds(offer, values, unfolded);
  const shown = fields.filter(({ name }) => !(name in fixed));
  const folded = shown.filter(({ advanced, choices }) => advanced && choices.length !== 1);
  /** @type {(field: Wire.Field) => (value: any) => void} */
  const change = (field) => (value) => {
    const { name } = field;
    // What was typed for one subject is dropped when another is picked, who has their own values.
    const stale = offer.fields.filter(
      (each) => picksSubject(offer, name) && (tableOf(each) || isFigure(offer, each)),
    );
    const kept = Object.entries(touched).filter(
      ([key]) => !stale.some((each) => each.name === key),
    );
    const edits = tableOf(field) && { ...values[name], ...changedKeys(value, shownValue(field)) };
    setTouched({ ...Object.fromEntries(kept), [name]: edits ?? value });
  };
  const sheets = offer.fields.filter(({ type }) => SHEETS.includes(type));
  const faults = sheets.flatMap(({ name }) => faultsIn(refusal?.faults ?? [], name));
  const faultyForm = sheets[0] && schemaOf(sheets[0], values[sheets[0].name], rulebook);
  const finish = () => connectionState.busy || attempt(takeOffer(offer, values, words));
  const control = (/** @type {Wire.Field} */ field) =>
    h(SHEETS.includes(field.type) ? SheetField : Field, {
      key: field.name,
      field,
      value: shownValue(field),
      onChange: change(field),
      refusal,
      layout: layoutOf(offer, field.name),
    });
  return html`<form class="stack" aria-busy=${pending} onSubmit=${submit(finish)}>
    ${shown.filter(({ advanced }) => !advanced).map(control)}
    ${folded.length > 0 && h(AdvancedFields, { fields: folded, values, open: unfolded, onToggle: setUnfolded }, folded.map(control))}
    ${preview && html`<p class="preview" aria-live="polite">${rollSummary(preview, true)}${preview.odds && chance(preview.odds)}</p>`}
    ${offer.kind === "play" && h(Field, { field: WORDS, value: words, onChange: setWords, refusal })}
    <footer>
      ${faults.length > 0 ? faultList(faults, faultyForm) : errorMessage(refusal ?? error)}
      <button class="button primary" data-action=${offer.action} aria-disabled=${connectionState.busy}>
        ${viewpoint ? "See what this changes" : offer.kind === "gm" ? "Apply" : offer.label}
        ${preview?.odds && html`<span aria-hidden="true">${chance(preview.odds)}</span>`}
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
  // Focus a tool's first field if it is a text, such as a modifier's reason.
  useLayoutEffect(() => {
    const box = document.querySelector("dialog form > label.field:first-child > input");
    if (offer?.kind === "gm" && box instanceof HTMLInputElement) box.focus();
  }, [id]);
  if (!offer) return null;
  if (offer.fields.some(({ type }) => type === "scenario")) return h(NextSceneDialog, { offer });
  const targets = offer.fields.find(({ name }) => name === "target")?.choices;
  const subject = offer.actor ?? targets?.find(({ value }) => value === form.fixed?.target)?.label;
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
