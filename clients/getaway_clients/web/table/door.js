// What shows before there is a table to draw.
import { Button } from "../ui/button.js";
import { h, html, submit, typed, useLayoutEffect, useRef, useState } from "../ui/html.js";
import { problem } from "../ui/load.js";
import { recall, remember } from "../ui/storage.js";
import { Poster } from "./track/track.js";

/** @param {import("../ui/html.js").Children} content */
const door = (content) =>
  html`<main class="door">
    <h1 class="wordmark">Getaway</h1>
    ${h(Poster, null)}
    <div class="stack">${content}</div>
  </main>`;

/** @param {{ turnedAway: string, onJoin: (name: string) => void }} props */
export function Join({ turnedAway, onJoin }) {
  const [name, setName] = useState(recall("name") ?? "");
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  useLayoutEffect(() => input.current?.focus(), []);
  const join = () => {
    remember("name", name.trim());
    onJoin(name.trim());
  };
  return door(html`<form class="stack" onSubmit=${submit(join)}>
    <h2>Join the chase</h2>
    <label class="field">
      <span>Your name</span>
      <input
        ref=${input}
        name="name"
        value=${name}
        onInput=${(/** @type {Event} */ event) => setName(typed(event))}
        required
        pattern=".*\\S.*"
        maxlength="60"
        autocomplete="nickname"
        enterkeyhint="go"
      />
    </label>
    ${problem(turnedAway ? { message: turnedAway } : null)}
    ${h(Button, { label: "Get in", tone: "primary" })}
  </form>`);
}

/** @param {{ reason: string }} props */
export const Waiting = ({ reason }) =>
  door(html`<div class="stack" role="status">
    <h2>${reason ? "Offline" : "Connecting…"}</h2>
    ${reason && html`<p>${reason} This page keeps trying.</p>`}
  </div>`);

/** @param {{ reason: string }} props */
export const Lockout = ({ reason }) =>
  door(html`<div class="stack" role="alert">
    <h2>This link does not open a table</h2>
    <p>${reason}</p>
    <p class="muted">Whoever runs the game can give you a new one.</p>
  </div>`);
