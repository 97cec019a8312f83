// Draws the scene as a fight or as a track, with what belongs under either.
import { Button } from "../../ui/button.js";
import { h, html } from "../../ui/html.js";
import { lazy } from "../../ui/load.js";
import { SceneBoosts } from "../cast/boosts.js";
import { useTable } from "../state/context.js";
import { toolEditing } from "../state/find-tool.js";
import { Fight } from "./fight.js";
import { Melees, meleesOf } from "./melees.js";
import { Track } from "./track.js";

const OfferDialog = lazy(async () => (await import("../offers/form.js")).OfferDialog);

/** Draws the GM's button that turns this scene into one of another kind, with one click. */
function Handover() {
  const { panels, viewpoint, connectionState, takeOffer, open, toastErrors } = useTable();
  const offer = toolEditing(panels, "scene")?.offer;
  if (!offer || viewpoint || !panels.chase.started) return null;
  const blocked = connectionState.busy || connectionState.status !== "live";
  // Ignore the second click of a double click, which would turn the scene straight back.
  const take = (/** @type {MouseEvent} */ event) =>
    blocked || event.detail > 1 || toastErrors(takeOffer(offer));
  return html`<div class="handover">
    <button class="button quiet" data-action=${offer.action} aria-disabled=${blocked} onClick=${take}>${offer.label}</button>
    ${
      offer.fields.length > 0 &&
      h(Button, {
        label: "Choose who is in which vehicle",
        icon: "wheel",
        iconOnly: true,
        tone: "quiet",
        onClick: () => open(h(OfferDialog, { id: offer.id })),
      })
    }
  </div>`;
}

export function Picture() {
  const { panels } = useTable();
  const below = html`<div class="scene-bar">${h(Handover, null)}${h(SceneBoosts, null)}</div>`;
  if (panels.chase.track?.style === "fight") return h(Fight, null, below);
  const melees = meleesOf(panels);
  const aboard = melees.length > 0 && html`<div class="ground">${h(Melees, { melees })}</div>`;
  return h(Track, null, aboard, below);
}
