// Draws the replay's list of scenes, which jumps to the start of any of them.
import { html, inputValue } from "../../ui/html.js";
import { useLoad } from "../../ui/load.js";
import { titled } from "../../ui/words.js";
import { useTable, viewpointQuery } from "../state/context.js";

/** @param {Wire.SceneRow} scene */
const option = ({ number, title, kind, outcome }) =>
  html`<option value=${number}>${number}. ${title || titled(kind)}${outcome && ` (${titled(outcome).toLowerCase()})`}</option>`;

/** @param {{ viewpoint: import("../state/context.js").Viewpoint }} props */
export function ScenePicker({ viewpoint }) {
  const { liveView, setViewpoint, api } = useTable();
  /** @type {{ value?: Wire.Scenes }} */
  const { value } = useLoad(
    () => api(`/scenes${viewpointQuery(viewpoint)}`),
    [viewpoint.eyes, liveView.seq],
  );
  const scenes = value?.scenes ?? [];
  if (scenes.length < 2) return null;
  const present = scenes.findLast(({ seq }) => seq <= (viewpoint.seq ?? liveView.seq));
  const sessions = [...new Set(scenes.map(({ session }) => session))];
  const group = (/** @type {number} */ number) =>
    html`<optgroup label="Session ${number}">${scenes.filter(({ session }) => session === number).map(option)}</optgroup>`;
  const jump = (/** @type {Event} */ event) => {
    const scene = scenes.find(({ number }) => number === Number(inputValue(event)));
    if (scene) setViewpoint({ ...viewpoint, seq: scene.seq });
  };
  return html`<select class="scenes" aria-label="Scene" value=${present?.number} onChange=${jump}>
    ${sessions.length > 1 ? sessions.map(group) : scenes.map(option)}
  </select>`;
}
