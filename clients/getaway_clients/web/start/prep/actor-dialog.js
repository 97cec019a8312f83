// Draws one character's or vehicle's form. The draft takes each change as it is typed.
import { faultList } from "../../forms/faults.js";
import { SchemaForm } from "../../forms/schema-form.js";
import { AbilityList } from "../../shared/abilities.js";
import { SaveToLibrary } from "../../shared/library/save-button.js";
import { Button } from "../../ui/button.js";
import { Dialog } from "../../ui/dialog.js";
import { h, html, submit, useLayoutEffect, useRef } from "../../ui/html.js";

import { nameOf } from "./draft.js";

/**
 * `elsewhere` has the draft's other faults. Those that arise while the form is open are shown too,
 * since it caused them, as by taking a name that is in use.
 * @param {{
 *   actor: import("./draft.js").Actor, rulebook: Wire.Rulebook,
 *   faults: Wire.Fault[], elsewhere: string[], abilities: Wire.AbilityRow[],
 *   onChange: (sheet: import("./draft.js").Sheet) => void, onClose: () => void,
 * }} props
 */
export function ActorDialog({ actor, rulebook, faults, elsewhere, abilities, onChange, onClose }) {
  const known = useRef(elsewhere).current;
  const caused = elsewhere.filter((message) => !known.includes(message));
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  useLayoutEffect(() => {
    const first = form.current?.querySelector("[aria-invalid=true]") ?? form.current?.elements[0];
    if (first instanceof HTMLElement) first.focus();
    if (first instanceof HTMLInputElement && first.value.startsWith(`New ${actor.type}`))
      first.select();
  }, []);
  // The crew's keys are left out, because seats are picked on the vehicle's card.
  const {
    driver: _driver,
    passengers: _passengers,
    ...properties
  } = rulebook[actor.type].properties;
  const schema = { ...rulebook[actor.type], properties };
  const peers = rulebook[`stock_${actor.type}s`];
  return h(
    Dialog,
    { title: nameOf(actor), wide: true, onClose },
    html`<form class="stack" novalidate ref=${form} onSubmit=${submit(onClose)}>
      ${h(SchemaForm, { schema, value: actor.sheet, onChange, faults, peers })}
      ${h(AbilityList, { rows: abilities })}
      <footer>
        ${faultList([...faults, ...caused.map((message) => ({ field: "", message }))], schema)}
        ${h(SaveToLibrary, { items: [{ kind: actor.type, ruleset: rulebook.id, content: actor.sheet }] })}
        ${h(Button, { label: "Done", tone: "primary" })}
      </footer>
    </form>`,
  );
}
