// Draws the stream overlay: the parts that the link names, in its order, on a transparent page.
import { h, html } from "../../ui/html.js";
import { Cast } from "../cast/cast.js";
import { Journal } from "../journal/journal.js";
import { LatestAction } from "../journal/latest.js";
import { address } from "../state/address.js";
import { useTable } from "../state/context.js";
import { PART_NAMES, USUAL_PARTS } from "../state/overlay-parts.js";
import { Initiative } from "../track/initiative.js";
import { Picture } from "../track/picture.js";
import { useFit } from "./fit.js";
import { Status } from "./status.js";

/** @type {Record<(typeof PART_NAMES)[number], import("../../vendor/preact.js").FunctionComponent>} */
const PARTS = {
  waiting: () => h(Status, null),
  track: Picture,
  initiative: Initiative,
  dice: LatestAction,
  vehicles: Cast,
  journal: Journal,
};

export function Overlay() {
  const { panels, connectionState } = useTable();
  const asked = address.parts?.toLowerCase().match(/[^\s,]+/g) ?? USUAL_PARTS;
  const { box, fit } = useFit(true, panels.chase.parties.length);
  return html`<main class="overlay" ref=${box} style=${{ "--fit": fit }}>
    <h1 class="unseen">Getaway</h1>
    ${connectionState.status !== "live" && html`<p class="signal" data-state="Offline">Offline. ${connectionState.reason}</p>`}
    ${asked.map((name) => {
      const part = PART_NAMES.find((each) => each === name);
      if (part) return h(PARTS[part], null);
      return html`<p class="panel">No part is called “${name}”. Try ${PART_NAMES.join(", ")}.</p>`;
    })}
  </main>`;
}
