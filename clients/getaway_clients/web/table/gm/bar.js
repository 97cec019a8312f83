// The GM's buttons at the head of the page.
import { Button } from "../../ui/button.js";
import { h, html, useLayoutEffect } from "../../ui/html.js";
import { BLANK, useTable } from "../context.js";
import { InviteDialog } from "./invite.js";
import { SeatsDialog } from "./seats.js";
import { ToolsDialog } from "./tools.js";

export function GmBar() {
  const { present, feed, lens, send, open, report } = useTable();
  const { timeline, table } = Object.assign({}, BLANK, present.panels);
  const travel = (/** @type {"undo" | "redo"} */ type) => {
    if (!lens && !feed.busy && feed.status === "live") report(send({ type }));
  };
  useLayoutEffect(() => {
    const listen = (/** @type {KeyboardEvent} */ event) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
      // In a box with text in it, and in a dialog, these keys are about the typing.
      const typing = event.target instanceof HTMLInputElement && event.target.value !== "";
      if (typing || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      if (!event.repeat) travel(event.shiftKey || key === "y" ? "redo" : "undo");
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
  /** @type {(label: string, type: "undo" | "redo", keys: string) => unknown} */
  const arrow = (label, type, keys) =>
    h(Button, {
      label,
      icon: type,
      tone: "quiet",
      hint: `${label} (${keys})${timeline[type] ? `: ${timeline[type]}` : ""}`,
      disabled: timeline[type] === null || lens !== null,
      onClick: () => travel(type),
    });
  const here = table.seats.filter(({ id }) => feed.presence?.seats.includes(id)).length;
  return html`<div class="gm-bar" role="group" aria-label="The GM's controls">
    ${arrow("Undo", "undo", "Ctrl+Z")}${arrow("Redo", "redo", "Ctrl+Shift+Z")}
    ${h(Button, {
      label: table.paused ? "Resume" : "Pause",
      icon: table.paused ? "play" : "pause",
      tone: table.paused ? "primary" : "quiet",
      onClick: () => report(send({ type: "pause", on: !table.paused })),
    })}
    ${h(Button, { label: "Tools", icon: "tools", tone: "quiet", disabled: Boolean(lens?.eyes), onClick: () => open(h(ToolsDialog, null)) })}
    ${h(Button, {
      label: table.seats.length ? `Seats ${here}/${table.seats.length}` : "Seats",
      hint: "Who is connected, and who plays whom",
      icon: "people",
      tone: "quiet",
      onClick: () => open(h(SeatsDialog, null)),
    })}
    ${h(Button, { label: "Invite", icon: "invite", onClick: () => open(h(InviteDialog, null)) })}
  </div>`;
}
