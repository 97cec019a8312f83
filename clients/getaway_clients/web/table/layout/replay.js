// Draws the replay bar, with which one viewer steps through the past while the live game goes on.
import { Button } from "../../ui/button.js";
import { h, html, inputValue, useEffect, useState } from "../../ui/html.js";
import { errorMessage, lazy, useLoad } from "../../ui/load.js";
import { EMPTY_PANELS, useTable, viewpointQuery } from "../state/context.js";
import { isMyTurn } from "../state/selectors.js";
import { ScenePicker } from "./scene-picker.js";

const HistoryTools = lazy(async () => (await import("../gm/history.js")).HistoryTools);

const STEP_MS = 1_400;

/** @param {{ viewpoint: import("../state/context.js").Viewpoint }} props */
export function Replay({ viewpoint }) {
  const { liveView, setViewpoint, api } = useTable();
  const [playing, setPlaying] = useState(false);
  /** @type {{ value?: Wire.Steps, error?: Error }} */
  const { value, error } = useLoad(
    () => api(`/steps${viewpointQuery(viewpoint)}`),
    [viewpoint.eyes, liveView.seq, liveView.panels.table?.secrets_released],
  );
  const seqs = value?.seqs ?? [];
  const last = seqs.length - 1;
  // The bar shows a step's index and never its seq, because gaps in seqs would reveal secret moves.
  const step = Math.max(
    0,
    seqs.findLastIndex((seq) => seq <= (viewpoint.seq ?? liveView.seq)),
  );
  const go = (/** @type {number} */ to) => {
    const seq = seqs[to];
    if (seq !== undefined) setViewpoint({ ...viewpoint, seq });
  };
  useEffect(() => {
    if (!playing) return;
    if (step >= last) return setPlaying(false);
    const timer = setTimeout(go, STEP_MS, step + 1);
    return () => clearTimeout(timer);
  }, [playing, step, viewpoint.eyes]);
  const play = () => {
    if (!playing && step >= last) go(0);
    setPlaying(!playing);
  };
  const position = value ? `${step + 1} of ${seqs.length}` : "";
  const up = isMyTurn(Object.assign({}, EMPTY_PANELS, liveView.panels));
  return html`<section class="replay" aria-label="Replay">
    <h2>${viewpoint.seq === null ? "Viewing as" : "Replay"}</h2>
    ${up && html`<strong class="your-turn">Your turn</strong>`}
    <div class="transport">
      ${h(Button, { label: "Step back", icon: "back", iconOnly: true, onClick: () => go(step - 1) })}
      ${h(Button, { label: playing ? "Stop playing back" : "Play back", icon: playing ? "pause" : "play", iconOnly: true, onClick: play })}
      ${h(Button, { label: "Step forward", icon: "next", iconOnly: true, onClick: () => go(step + 1) })}
      <input
        type="range"
        aria-label="Moment"
        aria-valuetext=${position}
        max=${Math.max(0, last)}
        value=${step}
        onInput=${(/** @type {Event} */ event) => go(Number(inputValue(event)))}
      />
      <span class="position">${position}</span>
    </div>
    ${h(ScenePicker, { viewpoint })}
    ${errorMessage(error)}
    ${liveView.panels.you?.role === "gm" && h(HistoryTools, { viewpoint })}
    ${h(Button, { label: "Back to live", tone: "primary", onClick: () => setViewpoint(null) })}
  </section>`;
}
