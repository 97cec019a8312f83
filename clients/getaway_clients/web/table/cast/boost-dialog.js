// Shows what an active effect does, with the GM's button that takes it off.
import { Dialog } from "../../ui/dialog.js";
import { h, html, useLayoutEffect } from "../../ui/html.js";
import { errorMessage } from "../../ui/load.js";
import { counted } from "../../ui/words.js";
import { useAttempt, useTable } from "../state/context.js";
import { toolNamed } from "../state/find-tool.js";
import { actorNamed } from "../state/selectors.js";

/** @param {{ boost: Wire.BoostRow, bearer: string | null, beside: DOMRect }} props */
export function BoostDialog({ boost, bearer, beside }) {
  const { panels, connectionState, viewpoint, takeOffer, close } = useTable();
  const { attempt, refusal } = useAttempt();
  const active = (bearer === null ? panels.chase : actorNamed(panels, bearer))?.boosts;
  // Name and text are compared too, because a later effect can reuse the id of one that has ended.
  const current = active?.find(
    ({ id, name, text }) => id === boost.id && name === boost.name && text === boost.text,
  );
  const isActive = Boolean(current);
  useLayoutEffect(() => {
    if (!isActive) close();
  }, [isActive]);
  const tool = toolNamed(panels, "remove-modifier");
  const blocked = connectionState.busy || connectionState.status !== "live";
  const remove = (/** @type {MouseEvent} */ event) => {
    // Ignore the second click of a double click on the chip, which can land here on a phone.
    if (tool && !blocked && event.detail < 2) attempt(takeOffer(tool, { modifier: boost.id }));
  };
  return h(
    Dialog,
    { title: `${bearer ?? "The scene"}: ${boost.name}`, beside, onClose: close },
    html`<p>${boost.text.charAt(0).toUpperCase()}${boost.text.slice(1)}.</p>`,
    current?.rounds && html`<p><b>${counted(current.rounds, "round")} left.</b></p>`,
    tool &&
      html`<footer>
        ${errorMessage(refusal)}
        <button class="button primary" data-action=${tool.action} aria-disabled=${blocked} onClick=${remove}>
          ${viewpoint ? "See what taking it off changes" : "Take it off"}
        </button>
      </footer>`,
  );
}
