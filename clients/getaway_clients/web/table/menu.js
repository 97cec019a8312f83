// What is wanted now and then.
import { Button } from "../ui/button.js";
import { Dialog } from "../ui/dialog.js";
import { h, html, submit, typed, useState } from "../ui/html.js";
import { lazy, problem } from "../ui/load.js";
import { recall, remember } from "../ui/storage.js";
import { ThemeButton } from "../ui/theme.js";
import { useAttempt, useTable } from "./context.js";

const Housekeeping = lazy(async () => (await import("./gm/housekeeping.js")).Housekeeping);

/**
 * @param {string} label
 * @param {string} icon
 * @param {() => unknown} onClick
 */
export const item = (label, icon, onClick) => h(Button, { label, icon, tone: "quiet", onClick });

function DiscordId() {
  const { send, close } = useTable();
  const { attempt, refusal } = useAttempt();
  const [id, setId] = useState("");
  const give = (/** @type {string | null} */ discord_id) =>
    attempt(send({ type: "give-discord-id", discord_id }).then(close));
  return h(
    Dialog,
    { title: "Be mentioned on Discord", onClose: close },
    html`<form class="stack" onSubmit=${submit(() => give(id.trim()))}>
      <p>
        If the GM posts this chase to Discord, you are mentioned there when it is your turn. To find
        your id, turn on Developer Mode in Discord, open your profile and choose Copy User ID.
      </p>
      <label class="field">
        <span>Your Discord user id</span>
        <input
          required
          inputmode="numeric"
          pattern="\\s*[0-9]{17,20}\\s*"
          title="17 to 20 digits, not your user name"
          value=${id}
          onInput=${(/** @type {Event} */ event) => setId(typed(event))}
        />
      </label>
      ${problem(refusal)}
      <footer>
        ${h(Button, { label: "Forget my id", onClick: () => give(null) })}
        ${h(Button, { label: "Save", tone: "primary" })}
      </footer>
    </form>`,
  );
}

export function Menu() {
  const { present, rulebook, send, download, open, close, leave } = useTable();
  const { attempt, refusal } = useAttempt();
  const [muted, setMuted] = useState(recall("muted") !== null);
  const role = present.panels.you?.role;
  const title = present.panels.encounter?.title;
  const mute = () => {
    remember("muted", muted ? null : "yes");
    setMuted(!muted);
  };
  return h(
    Dialog,
    { title: "Menu", onClose: close },
    html`<div class="menu">
      ${
        role === "player" && [
          item("Ask the GM for a take-back", "undo", () =>
            attempt(send({ type: "ask-take-back" }).then(close)),
          ),
          item(
            muted ? "Chime and buzz on my turn" : "Stop chiming and buzzing",
            muted ? "sound" : "mute",
            mute,
          ),
          item("Be mentioned on Discord", "chat", () => open(h(DiscordId, null))),
          item("Join as somebody else", "people", leave),
        ]
      }
      ${role === "spectator" && document.fullscreenEnabled && item("Fill the screen", "eye", () => attempt(document.documentElement.requestFullscreen().then(close)))}
      ${item("Download the recap", "book", () => attempt(download(`${title}.md`, "/recap")))}
      ${item("Export the log", "download", () => attempt(download(`${title}.jsonl`, "/export")))}
      ${h(ThemeButton, { iconOnly: false })}
      ${role === "gm" && h(Housekeeping, { attempt })}
    </div>`,
    problem(refusal),
    html`<p class="credit">${rulebook?.credit}</p>`,
  );
}
