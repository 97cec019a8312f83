// Loads a prepared scenario as the next scene, after showing the GM what that will do.
import { faultList } from "../../forms/faults.js";
import { LibraryPicker } from "../../shared/library/picker.js";
import { Button } from "../../ui/button.js";
import { Dialog } from "../../ui/dialog.js";
import { FileButton } from "../../ui/file-button.js";
import { h, html, useState } from "../../ui/html.js";
import { errorMessage, useLoad } from "../../ui/load.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { titled } from "../../ui/words.js";
import { Field } from "../offers/fields.js";
import { useAttempt, useTable } from "../state/context.js";
import { CastChanges } from "./cast-changes.js";

/** @import { Panels, Values } from "../state/context.js" */
/**
 * @typedef {object} Source
 * @property {Blob} body
 * @property {string} type its media type
 */

await stylesheet("/static/table/gm/next-scene.css");

/**
 * Returns a scenario as a request's body. It is copied, so that saving the file again meanwhile
 * cannot break the next request.
 * @param {Blob | string} content TOML or JSON
 * @returns {Promise<Source>}
 */
async function sourceOf(content) {
  const body = new Blob([await new Blob([content]).arrayBuffer()]);
  const isJson = (await body.slice(0, 1024).text()).trimStart().startsWith("{");
  return { body, type: isJson ? "application/json" : "application/toml" };
}

/**
 * Returns the GM's characters whom somebody at the table plays. They stay like the party.
 * @param {Panels} panels
 */
function lent({ table, characters }) {
  const held = table.seats.flatMap((seat) => seat.characters);
  return characters.filter(({ name, player }) => !player && held.includes(name)).map((c) => c.name);
}

/** @param {Values} choices */
const queryOf = (choices) =>
  new URLSearchParams(
    Object.entries(choices).flatMap(([key, value]) => [value].flat().map((one) => [key, `${one}`])),
  );

/** @param {{ offer: Wire.OfferRow }} props */
export function NextSceneDialog({ offer }) {
  const { panels, liveView, viewpoint, rulebook, api, takeOffer, close } = useTable();
  const { attempt, refusal } = useAttempt();
  const [source, setSource] = useState(/** @type {Source | null} */ (null));
  const [choices, setChoices] = useState(/** @type {Values} */ ({ keep: lent(panels), drop: [] }));
  const actors = [...panels.characters, ...panels.vehicles];
  // A co-GM may remove somebody while the dialog is open.
  const isThere = (/** @type {string} */ name) =>
    actors.some((actor) => actor.name === name || ("group" in actor && actor.group === name));
  const query = queryOf({
    ...choices,
    keep: choices.keep.filter(isThere),
    drop: choices.drop.filter(isThere),
  }).toString();
  /** @type {{ value?: Wire.NextScene, error?: any, loading: boolean }} */
  const { value, error, loading } = useLoad(
    source && ((signal) => api(`/next-scene?${query}`, { ...source, signal })),
    [source, query, liveView.seq],
  );
  const pick = (/** @type {Blob | string} */ content) => attempt(sourceOf(content).then(setSource));

  /** @type {(name: string, stays: boolean) => void} */
  function setStaying(name, stays) {
    const others = (/** @type {string[]} */ names) => names.filter((other) => other !== name);
    const lists = { keep: others(choices.keep), drop: others(choices.drop) };
    lists[stays ? "keep" : "drop"].push(name);
    setChoices({ ...choices, ...lists });
  }
  const hasOtherSheets = choices.new_sheets || value?.cast.some(({ sheet }) => sheet === "unused");
  const control = (/** @type {Wire.Field} */ field) =>
    (field.name !== "new_sheets" || hasOtherSheets) &&
    h(Field, {
      key: field.name,
      field,
      value: choices[field.name] ?? field.default,
      onChange: (changed) => setChoices({ ...choices, [field.name]: changed }),
      refusal: null,
    });

  const dialog = { title: offer.label, wide: true, onClose: close };
  if (viewpoint)
    return h(Dialog, dialog, html`<p>Go back to live first, or rewind to this moment.</p>`);
  return h(
    Dialog,
    dialog,
    html`<div class="stack next-scene" aria-busy=${Boolean(source) && loading}>
      ${
        !value &&
        html`<p>
          The party stays as it is, with its damage, seats and links. The scenario brings the scene
          and the new opposition. You see the result first, and can undo it.
        </p>`
      }
      <div class="row sources">
        ${h(FileButton, {
          label: source ? "Choose another" : "Choose, drop or paste a scenario",
          onFiles: ([file]) => pick(file),
          onText: pick,
        })}
      </div>
      ${!value && rulebook && h(LibraryPicker, { rulebooks: [rulebook], kinds: ["scenario"], onPick: ({ content }) => pick(JSON.stringify(content)) })}
      ${
        value &&
        html`<h3>${value.title || "The next scene"} <span class="muted">${titled(value.kind)}</span></h3>
          ${value.notices.map((notice) => html`<p class="caution">${notice}</p>`)}
          ${h(CastChanges, { rows: value.cast, setStaying })}
          ${offer.fields.filter(({ type }) => type === "bool" || type === "choice").map(control)}`
      }
      ${
        source &&
        html`<footer>
          ${error?.faults?.length > 0 ? faultList(error.faults) : errorMessage(refusal ?? error)}
          ${h(Button, {
            label: "Load it",
            tone: "primary",
            action: offer.action,
            disabled: !value || loading,
            onClick: () => attempt(takeOffer(offer, value?.values)),
          })}
        </footer>`
      }
    </div>`,
  );
}
