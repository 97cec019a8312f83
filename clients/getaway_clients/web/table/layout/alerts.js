// Announces turns and new lines by a chime, a vibration, a flash, the tab's title and the screen
// reader.
import { html, useLayoutEffect, useRef, useState } from "../../ui/html.js";
import { readStored } from "../../ui/storage.js";
import { EMPTY_PANELS, useTable } from "../state/context.js";
import { isMyTurn } from "../state/selectors.js";
import { statusText } from "./status.js";

const CHIME_MS = 1_000;

/** @type {AudioContext | undefined} */
let audio;
// Browsers allow sound and vibration only once the page has been touched.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    if (document.documentElement.dataset.page !== "play") return;
    audio ??= new AudioContext();
    audio.resume();
  });
}

/**
 * Lets the next second's sound through an iPhone's silent switch. It is not left that way, because
 * such a session stops the phone's other sound.
 */
function overrideSilentSwitch() {
  const { audioSession } = /** @type {{ audioSession?: { type: string } }} */ (navigator);
  if (!audioSession) return;
  audioSession.type = "playback";
  setTimeout(() => Object.assign(audioSession, { type: "auto" }), CHIME_MS);
}

function chime() {
  if (!audio || readStored("muted")) return;
  overrideSilentSwitch();
  audio.resume(); // An iPhone suspends it whenever the screen locks.
  navigator.vibrate?.([120, 60, 120]);
  for (const [step, frequency] of [587, 880].entries()) {
    const start = audio.currentTime + step * 0.13;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 0.45);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.45);
  }
}

export function Alerts() {
  const { liveView } = useTable();
  const panels = Object.assign({}, EMPTY_PANELS, liveView.panels);
  const up = isMyTurn(panels);
  const waiting = statusText(panels);
  const before = useRef({ up, waiting, seq: liveView.seq });
  const [announcement, setAnnouncement] = useState({ seq: 0, text: "" });
  const [alerts, setAlerts] = useState(0);

  // This is a layout effect, because a hidden tab delays ordinary effects.
  useLayoutEffect(() => {
    const fresh = liveView.journal.filter((line) => line.seq > before.current.seq && !line.undone);
    const rewound = fresh.some((line) => line.kind === "rewind");
    if (up && (rewound || !before.current.up)) {
      chime();
      if (panels.you.role === "player") setAlerts(alerts + 1);
    }
    const sentences = fresh.slice(-12).map((line) => line.text);
    if (waiting !== before.current.waiting) sentences.push(waiting);
    if (sentences.length) setAnnouncement({ seq: liveView.seq, text: sentences.join(" ") });
    document.title = `${up ? "▶ Your turn · " : ""}${panels.encounter.title} · Getaway`;
    before.current = { up, waiting, seq: liveView.seq };
  }, [liveView]);

  // The key makes a new node, so the same words twice running are spoken twice.
  return html`<div class="unseen" aria-live="polite"><p key=${announcement.seq}>${announcement.text}</p></div>
    ${up && alerts > 0 && html`<div key=${alerts} class="turn-flash"></div>`}`;
}
