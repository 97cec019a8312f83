// Draws the GM's buttons in the page's header.
import { Button } from "../../ui/button.js";
import { h, html, useLayoutEffect } from "../../ui/html.js";
import { lazy } from "../../ui/load.js";
import { EMPTY_PANELS, useTable } from "../state/context.js";
import { InviteDialog } from "./invite.js";
import { ToolsDialog } from "./tools.js";

const SeatsDialog = lazy(async () => (await import("./seats.js")).SeatsDialog);

export function GmBar() {
  const { liveView, connectionState, viewpoint, send, open, toastErrors } = useTable();
  const { timeline, table } = Object.assign({}, EMPTY_PANELS, liveView.panels);
  const undoOrRedo = (/** @type {"undo" | "redo"} */ type) => {
    if (!viewpoint && !connectionState.busy && connectionState.status === "live")
      toastErrors(send({ type }));
  };
  useLayoutEffect(() => {
    const listen = (/** @type {KeyboardEvent} */ event) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
      // Leave these keys to the browser in a dialog, or in a box with text to undo.
      const typing = event.target instanceof HTMLInputElement && event.target.value !== "";
      if (typing || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      if (!event.repeat) undoOrRedo(event.shiftKey || key === "y" ? "redo" : "undo");
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
  /** @type {(label: string, type: "undo" | "redo", keys: string) => unknown} */
  const historyButton = (label, type, keys) =>
    h(Button, {
      label,
      icon: type,
      tone: "quiet",
      hint: `${label} (${keys})${timeline[type] ? `: ${timeline[type]}` : ""}`,
      disabled: timeline[type] === null || viewpoint !== null,
      onClick: () => undoOrRedo(type),
    });
  const here = table.seats.filter(({ id }) => connectionState.presence?.seats.includes(id)).length;
  return html`<div class="gm-bar" role="group" aria-label="The GM's controls">
    ${historyButton("Undo", "undo", "Ctrl+Z")}${historyButton("Redo", "redo", "Ctrl+Shift+Z")}
    ${h(Button, {
      label: table.paused ? "Resume" : "Pause",
      icon: table.paused ? "play" : "pause",
      tone: table.paused ? "primary" : "quiet",
      onClick: () => toastErrors(send({ type: "pause", on: !table.paused })),
    })}
    ${h(Button, { label: "Tools", icon: "tools", tone: "quiet", disabled: Boolean(viewpoint?.eyes), onClick: () => open(h(ToolsDialog, null)) })}
    ${h(Button, {
      label: table.seats.length ? `Seats ${here}/${table.seats.length}` : "Seats",
      hint: "Who is connected, and who plays whom",
      icon: "people",
      tone: "quiet",
      onClick: () => open(h(SeatsDialog, {})),
    })}
    ${h(Button, { label: "Invite", icon: "invite", onClick: () => open(h(InviteDialog, null)) })}
  </div>`;
}
