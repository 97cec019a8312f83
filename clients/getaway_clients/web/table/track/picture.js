// Draws the scene as a fight or as a track, with what belongs under either.
import { h, html } from "../../ui/html.js";
import { SceneBoosts } from "../cast/boosts.js";
import { useTable } from "../state/context.js";
import { Fight } from "./fight.js";
import { Melees, meleesOf } from "./melees.js";
import { Track } from "./track.js";

export function Picture() {
  const { panels } = useTable();
  const below = html`<div class="scene-bar">${h(SceneBoosts, null)}</div>`;
  if (panels.chase.track?.style === "fight") return h(Fight, null, below);
  const melees = meleesOf(panels);
  const aboard = melees.length > 0 && html`<div class="ground">${h(Melees, { melees })}</div>`;
  return h(Track, null, aboard, below);
}
