// Editing in place: which of the GM's offers changes the figure that was clicked.
import { Button } from "../../ui/button.js";
import { h, html, submit, useEffect, useState } from "../../ui/html.js";
import { problem } from "../../ui/load.js";
import { titled } from "../../ui/words.js";
import { useAttempt, useTable } from "../context.js";
import { Field, ownField } from "../offers/fields.js";
import { OfferForm } from "../offers/form.js";
import { actorNamed } from "../who.js";
import { aimsAt, toolNamed } from "./find-tool.js";

/** @import { Figure } from "../cast/figure.js" */
/** @import { Panels, Values } from "../context.js" */

/**
 * @param {Panels} panels
 * @param {Figure} subject
 * @returns {{ action: string, fixed: Values, start?: Values }}
 */
function correctionOf(panels, { kind, name, detail }) {
  const fixed = { target: name };
  const named = (/** @type {{ name: string }} */ row) => row.name === name;
  switch (kind) {
    case "wounds":
      return { action: "set-wounds", fixed, start: { wounds: actorNamed(panels, name)?.wounds } };
    case "points": {
      const points = name ? panels.characters.find(named)?.points : panels.encounter.gm_points;
      return { action: "set-points", fixed, start: { points } };
    }
    case "condition":
      return {
        action: "set-condition",
        fixed: { ...fixed, condition: detail },
        start: { on: false },
      };
    case "lead": {
      const row = panels.chase.leads.find(
        ({ quarry, pursuer }) => quarry === name && pursuer === detail,
      );
      return {
        action: "set-lead",
        fixed: { quarry: name, pursuer: detail },
        start: { lead: row?.lead },
      };
    }
    case "initiative": {
      const { card, score } = panels.initiative.order.find(named) ?? {};
      return { action: card ? "set-card" : "set-score", fixed, start: { card, score } };
    }
    case "place": {
      const place = panels.chase.parties.find(named)?.place;
      const action = panels.chase.track?.style === "race" ? "set-tokens" : "set-place";
      return { action, fixed, start: { tokens: place, place } };
    }
    default:
      return { action: "edit-vehicle", fixed };
  }
}

/**
 * One key of a vehicle's sheet.
 * @param {{ offer: Wire.OfferRow, subject: Figure }} props
 */
function SheetKey({ offer, subject: { kind, name } }) {
  const { panels, lens, take } = useTable();
  const { attempt, refusal } = useAttempt();
  const sheet = panels.sheets[name];
  const [value, onChange] = useState(sheet?.[kind] ?? 0);
  const label = `${titled(kind)}, before any damage`;
  const field = ownField({ name: kind, label, type: kind === "handling" ? "int" : "text" });
  const save = () => attempt(take(offer, { target: name, vehicle: { ...sheet, [kind]: value } }));
  return html`<form class="stack" onSubmit=${submit(save)}>
    ${h(Field, { field, value, onChange, refusal })}
    <footer>${problem(refusal)}${h(Button, { label: lens ? "See what this changes" : "Apply", tone: "primary" })}</footer>
  </form>`;
}

/** @param {{ subject: Figure }} props */
export function Correction({ subject }) {
  const { panels } = useTable();
  const { action, ...form } = correctionOf(panels, subject);
  // Click, type, Enter.
  useEffect(() => {
    const box = document.querySelector("dialog input:not([type=radio], [type=checkbox])");
    if (box instanceof HTMLInputElement) {
      box.focus();
      box.select();
    }
  }, []);
  const offer = toolNamed(panels, action);
  if (!offer || ("target" in form.fixed && !aimsAt(offer, subject.name))) return null;
  return action === "edit-vehicle"
    ? h(SheetKey, { offer, subject })
    : h(OfferForm, { offer, ...form });
}
