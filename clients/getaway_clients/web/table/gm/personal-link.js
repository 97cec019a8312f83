// Shows a seat's personal link, to the GM or to that seat's own player.
import { Dialog } from "../../ui/dialog.js";
import { h, html, useState } from "../../ui/html.js";
import { errorMessage } from "../../ui/load.js";
import { useTable } from "../state/context.js";
import { linkAndCode, Replace, useInvites } from "./invite.js";

/** @param {{ seat: Wire.SeatRow, onClose: () => void }} props */
export function PersonalLink({ seat: { id, name }, onClose }) {
  const isGm = useTable().liveView.panels.you?.role === "gm";
  const [replacements, setReplacements] = useState(0);
  const { value, error } = useInvites(replacements, `/seats/${id}/link`);
  const invitation = value?.links[id];
  const keep = isGm ? `Give it to ${name} alone.` : "Keep it to yourself.";
  return h(
    Dialog,
    { title: isGm ? `${name}'s personal link` : "Your personal link", onClose },
    html`<p>Whoever opens this sits down as ${name}, with that seat's characters and whispers. ${keep}</p>`,
    errorMessage(error),
    value && invitation && linkAndCode(value, invitation, "Personal link"),
    isGm &&
      h(Replace, {
        key: replacements,
        command: { type: "replace-seat-link", seat: id },
        cost: `Every device in ${name}'s seat is cut off, until it opens the new one.`,
        onDone: () => setReplacements(replacements + 1),
      }),
  );
}
