// Draws the form of the GM's tool that changes the figure that was clicked.
import { Button } from "../../ui/button.js";
import { h, html, submit, useEffect, useState } from "../../ui/html.js";
import { errorMessage } from "../../ui/load.js";
import { titled } from "../../ui/words.js";
import { Field, ownField } from "../offers/fields.js";
import { OfferForm } from "../offers/form.js";
import { useAttempt, useTable } from "../state/context.js";
import { hasTarget, toolEditing, toolNamed } from "../state/find-tool.js";

/** @import { Figure } from "../cast/figure.js" */
/** @import { Panels, Values } from "../state/context.js" */

/**
 * Returns the figure as tools name it, and the values that select it. Returns nothing for a key of
 * a vehicle's sheet.
 * @param {Panels} panels
 * @param {Figure} subject
 * @returns {{ figure: Wire.Edit["figure"], fixed: Values } | undefined}
 */
function correctionOf(panels, { kind, name, detail }) {
  const fixed = { target: name };
  switch (kind) {
    case "wounds":
    case "points":
    case "place":
      return { figure: kind, fixed };
    case "condition":
      return { figure: kind, fixed: { ...fixed, condition: detail } };
    case "lead":
      return { figure: kind, fixed: { quarry: name, pursuer: detail } };
    case "initiative": {
      const slot = panels.initiative.order.find((row) => row.name === name);
      return { figure: slot?.card ? "card" : "score", fixed };
    }
  }
}

/**
 * Draws a form for one key of a vehicle's sheet.
 * @param {{ offer: Wire.OfferRow, subject: Figure }} props
 */
function SheetKey({ offer, subject: { kind, name } }) {
  const { panels, viewpoint, takeOffer } = useTable();
  const { attempt, refusal } = useAttempt();
  const sheet = panels.sheets[name];
  const [value, onChange] = useState(sheet?.[kind] ?? 0);
  const label = `${titled(kind)}, before any damage`;
  const field = ownField({ name: kind, label, type: kind === "handling" ? "int" : "text" });
  const save = () => attempt(takeOffer(offer, { target: name, vehicle: { [kind]: value } }));
  return html`<form class="stack" onSubmit=${submit(save)}>
    ${h(Field, { field, value, onChange, refusal })}
    <footer>${errorMessage(refusal)}${h(Button, { label: viewpoint ? "See what this changes" : "Apply", tone: "primary" })}</footer>
  </form>`;
}

/** @param {{ subject: Figure }} props */
export function Correction({ subject }) {
  const { panels } = useTable();
  // Select the first box, so that the GM can type the new value and press Enter.
  useEffect(() => {
    const box = document.querySelector("dialog input:not([type=radio], [type=checkbox])");
    if (box instanceof HTMLInputElement) {
      box.focus();
      box.select();
    }
  }, []);
  const correction = correctionOf(panels, subject);
  if (!correction) {
    const offer = toolNamed(panels, "edit-vehicle");
    return offer && hasTarget(offer, subject.name) ? h(SheetKey, { offer, subject }) : null;
  }
  const { figure, fixed } = correction;
  const { offer, edit } = toolEditing(panels, figure) ?? {};
  if (!offer || !edit?.field || ("target" in fixed && !hasTarget(offer, subject.name))) return null;
  // A condition is clicked in order to take it off.
  return h(OfferForm, {
    offer,
    fixed,
    start: figure === "condition" ? { [edit.field]: false } : {},
  });
}
