// What this viewer knows of a character or a vehicle.
import { Button } from "../../ui/button.js";
import { Dialog } from "../../ui/dialog.js";
import { h, html } from "../../ui/html.js";
import { lazy, problem } from "../../ui/load.js";
import { titled } from "../../ui/words.js";
import { useAttempt, useTable } from "../context.js";
import { unclaimed } from "../who.js";

const ActorTools = lazy(async () => (await import("../gm/tools.js")).ActorTools);

const SHOWN_ELSEWHERE = ["name", "secrecy", "player"];

/**
 * A sheet is the ruleset's own, so it is drawn by its shape.
 * @param {unknown} value
 * @returns {unknown}
 */
function drawn(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    return typeof value[0] === "object" ? value.map(drawn) : value.join(", ");
  }
  const rows = Object.entries(value).filter(([, each]) => each !== null && `${each}` !== "");
  return html`<dl class="sheet">
    ${rows.map(([key, each]) => html`<div><dt>${titled(key)}</dt><dd>${drawn(each)}</dd></div>`)}
  </dl>`;
}

/** @param {{ name: string }} props */
export function SheetDialog({ name }) {
  const { panels, lens, send, close } = useTable();
  const { attempt, refusal } = useAttempt();
  const { role, characters } = panels.you;
  const known = Object.entries(panels.sheets[name] ?? {}).filter(
    ([key]) => !SHOWN_ELSEWHERE.includes(key),
  );
  /** @type {(label: string, type: "claim" | "hand") => unknown} */
  const seating = (label, type) =>
    role === "player" &&
    !lens &&
    h(Button, { label, onClick: () => attempt(send({ type, character: name }).then(close)) });
  return h(
    Dialog,
    { title: name, onClose: close },
    role === "gm" && h(ActorTools, { name }),
    html`${known.length ? drawn(Object.fromEntries(known)) : html`<p class="muted">Only the GM knows its numbers.</p>`}
    ${characters.includes(name) && seating("Give up this character", "hand")}
    ${unclaimed(panels).some((each) => each.name === name) && seating("Play this character", "claim")}`,
    problem(refusal),
  );
}
