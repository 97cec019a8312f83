// Draws the keypad on which a player enters the faces of real dice.
import { Button } from "../../ui/button.js";
import { classes, h, html, useState } from "../../ui/html.js";
import { die } from "../journal/dice.js";
import { useTable } from "../state/context.js";

/** @param {{ offer: Wire.OfferRow, blocked: boolean }} props */
export function Keypad({ offer, blocked }) {
  const { takeOffer, toastErrors } = useTable();
  const dice = offer.dice ?? [];
  const [faces, setFaces] = useState(/** @type {number[]} */ ([]));
  const sides = dice[faces.length] ?? 0;
  const press = (/** @type {number} */ face) => face <= sides && setFaces([...faces, face]);
  const erase = () => setFaces(faces.slice(0, -1));
  const type = (/** @type {KeyboardEvent} */ { key }) => {
    if (key === "Backspace") erase();
    else if (/^\d$/.test(key)) press(Number(key) || 10);
  };
  const keys = Array.from({ length: Math.max(...dice) }, (_, at) => at + 1);
  return html`<div class="keypad" role="group" aria-label=${offer.label} onKeyDown=${type}>
    <p class="label">${offer.label}</p>
    <p class="slots">
      ${dice.map((each, at) => html`<span class=${classes(at === faces.length && "next")}>${die(each, faces[at])}</span>`)}
    </p>
    <p class="unseen" aria-live="polite">
      ${faces.join(", ")}. ${sides ? `Next: die ${faces.length + 1} of ${dice.length}, a d${sides}` : "That is all of them"}.
    </p>
    <div class="keys">
      ${keys.map(
        (face) =>
          html`<button class="button" aria-disabled=${face > sides} onClick=${() => press(face)}>${face}</button>`,
      )}
    </div>
    <div class="row">
      ${h(Button, { label: "Erase", icon: "back", onClick: erase })}
      ${h(Button, {
        label: "Use these dice",
        tone: "primary",
        disabled: sides > 0,
        onClick: () => blocked || toastErrors(takeOffer(offer, { faces })),
      })}
    </div>
  </div>`;
}
