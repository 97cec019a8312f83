// Draws the buttons that put a character on autopilot, or ask what the autopilot would do.
import { Button } from "../../ui/button.js";
import { h, html } from "../../ui/html.js";
import { OfferDialog } from "../offers/form.js";
import { useTable } from "../state/context.js";

/**
 * Returns the command that puts a character on autopilot or takes it off, with any group of its.
 * @param {import("../state/context.js").Panels} panels
 * @param {string} character
 * @param {boolean} on
 * @returns {import("../../shared/socket.js").Command}
 */
export function autopilotWith({ table, characters }, character, on) {
  const group = characters.find(({ name }) => name === character)?.group;
  const members = characters.filter((who) => group && who.group === group).map(({ name }) => name);
  const names = group ? members : [character];
  const others = table.autopilot.filter((name) => !names.includes(name));
  return { type: "set-autopilot", characters: on ? [...others, ...names] : others };
}

/** @param {{ actor: string }} props */
export function AutopilotButtons({ actor }) {
  const { panels, api, send, open, toastErrors } = useTable();
  const on = panels.table.autopilot.includes(actor);
  async function suggest() {
    /** @type {Wire.Trial | null} */
    const trial = await api(`/suggestion?${new URLSearchParams({ actor })}`);
    if (!trial) throw new Error("The autopilot has nothing to suggest just now.");
    const note = "This is what the autopilot would do.";
    open(h(OfferDialog, { id: trial.offer, start: trial.values, note }));
  }
  return html`<span class="autopilot-buttons">
    ${h(Button, { label: "Suggest a move", icon: "bulb", iconOnly: true, tone: "quiet", onClick: () => toastErrors(suggest()) })}
    ${h(Button, {
      label: `Autopilot for ${actor}`,
      icon: "auto",
      iconOnly: true,
      tone: "quiet",
      pressed: on,
      onClick: () => toastErrors(send(autopilotWith(panels, actor, !on))),
    })}
  </span>`;
}
