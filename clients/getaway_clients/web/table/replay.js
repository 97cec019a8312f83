// A private look at the past, or through another's eyes, while the live game goes on.
import { Button } from "../ui/button.js";
import { h, html, typed, useEffect, useState } from "../ui/html.js";
import { lazy, problem, useLoad } from "../ui/load.js";
import { through, useTable } from "./context.js";

const TimeTools = lazy(async () => (await import("./gm/history.js")).TimeTools);

const STEP_MS = 1_400;

/** @param {{ lens: import("./context.js").Lens }} props */
export function Replay({ lens }) {
  const { present, look, api } = useTable();
  const [playing, setPlaying] = useState(false);
  /** @type {{ value?: Wire.Steps, error?: Error }} */
  const { value, error } = useLoad(() => api(`/steps${through(lens)}`), [lens.eyes, present.seq]);
  const seqs = value?.seqs ?? [];
  const last = seqs.length - 1;
  // Steps are counted, and seqs never shown: their gaps would tell of secret moves.
  const step = Math.max(
    0,
    seqs.findLastIndex((seq) => seq <= (lens.seq ?? present.seq)),
  );
  const go = (/** @type {number} */ to) => {
    const seq = seqs[to];
    if (seq !== undefined) look({ ...lens, seq });
  };
  useEffect(() => {
    if (!playing) return;
    if (step >= last) return setPlaying(false);
    const timer = setTimeout(go, STEP_MS, step + 1);
    return () => clearTimeout(timer);
  }, [playing, step, lens.eyes]);
  const play = () => {
    if (!playing && step >= last) go(0);
    setPlaying(!playing);
  };
  const position = value ? `${step + 1} of ${seqs.length}` : "";
  return html`<section class="replay" aria-label="Replay">
    <h2>${lens.seq === null ? "Viewing as" : "Replay"}</h2>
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
        onInput=${(/** @type {Event} */ event) => go(Number(typed(event)))}
      />
      <span class="position">${position}</span>
    </div>
    ${problem(error)}
    ${present.panels.you?.role === "gm" && h(TimeTools, { lens })}
    ${h(Button, { label: "Back to live", tone: "primary", onClick: () => look(null) })}
  </section>`;
}
