// What an active effect does, and the GM's button that takes it off.
import { Dialog } from "../../ui/dialog.js";
import { h, html, useLayoutEffect } from "../../ui/html.js";
import { problem } from "../../ui/load.js";
import { useAttempt, useTable } from "../context.js";
import { toolNamed } from "../gm/find-tool.js";
import { actorNamed } from "../who.js";

/** @param {{ boost: Wire.BoostRow, bearer: string | null, beside: DOMRect }} props */
export function BoostDialog({ boost, bearer, beside }) {
  const { panels, feed, lens, take, close } = useTable();
  const { attempt, refusal } = useAttempt();
  const active = (bearer === null ? panels.chase : actorNamed(panels, bearer))?.boosts;
  // A later effect can be given the id of one that has ended, so the id alone proves nothing.
  const isActive = active?.some(
    ({ id, name, text }) => id === boost.id && name === boost.name && text === boost.text,
  );
  useLayoutEffect(() => {
    if (!isActive) close();
  }, [isActive]);
  const tool = toolNamed(panels, "remove-modifier");
  const held = feed.busy || feed.status !== "live";
  const remove = (/** @type {MouseEvent} */ event) => {
    // On a phone, the second half of a double click on the chip can land here.
    if (tool && !held && event.detail < 2) attempt(take(tool, { modifier: boost.id }));
  };
  return h(
    Dialog,
    { title: `${bearer ?? "The scene"}: ${boost.name}`, beside, onClose: close },
    html`<p>${boost.text.charAt(0).toUpperCase()}${boost.text.slice(1)}.</p>`,
    tool &&
      html`<footer>
        ${problem(refusal)}
        <button class="button primary" data-action=${tool.action} aria-disabled=${held} onClick=${remove}>
          ${lens ? "See what taking it off changes" : "Take it off"}
        </button>
      </footer>`,
  );
}
