// Tells those who are not looking: a chime, a buzz, the tab's title and a screen reader's voice.
import { html, useLayoutEffect, useRef, useState } from "../ui/html.js";
import { recall } from "../ui/storage.js";
import { BLANK, useTable } from "./context.js";
import { waitingWords } from "./status.js";
import { isUp } from "./who.js";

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

function chime() {
  if (!audio || recall("muted")) return;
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
  const { present } = useTable();
  const panels = Object.assign({}, BLANK, present.panels);
  const up = isUp(panels);
  const waiting = waitingWords(panels);
  const before = useRef({ up, waiting, seq: present.seq });
  const [news, setNews] = useState({ seq: 0, text: "" });

  // A layout effect, because a hidden tab puts off the other kind.
  useLayoutEffect(() => {
    const fresh = present.journal.filter((line) => line.seq > before.current.seq && !line.undone);
    const rewound = fresh.some((line) => line.kind === "rewind");
    if (up && (rewound || !before.current.up)) chime();
    const sentences = fresh.slice(-12).map((line) => line.text);
    if (waiting !== before.current.waiting) sentences.push(waiting);
    if (sentences.length) setNews({ seq: present.seq, text: sentences.join(" ") });
    document.title = `${up ? "▶ Your turn · " : ""}${panels.encounter.title} · Getaway`;
    before.current = { up, waiting, seq: present.seq };
  }, [present]);

  // The key makes a new node, so the same words twice running are spoken twice.
  return html`<div class="unseen" aria-live="polite"><p key=${news.seq}>${news.text}</p></div>`;
}
