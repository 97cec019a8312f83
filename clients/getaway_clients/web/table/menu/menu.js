// Draws the menu: downloads, the theme, and the settings of each role.
import { Button } from "../../ui/button.js";
import { Confirm, Dialog } from "../../ui/dialog.js";
import { h, html, inputValue, submit, useState } from "../../ui/html.js";
import { errorMessage, lazy } from "../../ui/load.js";
import { readStored, writeStored } from "../../ui/storage.js";
import { ThemeButton } from "../../ui/theme.js";
import { listed } from "../../ui/words.js";
import { useAttempt, useTable } from "../state/context.js";
import { savePreferences } from "../state/preferences.js";
import { menuItem } from "./item.js";

const GmMenuItems = lazy(async () => (await import("./gm-items.js")).GmMenuItems);
const PersonalLink = lazy(async () => (await import("../gm/personal-link.js")).PersonalLink);
const SessionsDialog = lazy(async () => (await import("./sessions.js")).SessionsDialog);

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
          onInput=${(/** @type {Event} */ event) => setId(inputValue(event))}
        />
      </label>
      ${errorMessage(refusal)}
      <footer>
        ${h(Button, { label: "Forget my id", onClick: () => give(null) })}
        ${h(Button, { label: "Save", tone: "primary" })}
      </footer>
    </form>`,
  );
}

function LeaveSeat() {
  const { liveView, close, leave } = useTable();
  const characters = liveView.panels.you?.characters ?? [];
  return h(
    Confirm,
    { title: "Join as somebody else?", verb: "Leave my seat", onConfirm: leave, onClose: close },
    html`<p>
      This device forgets your seat, and needs the GM or your personal link to get it back.
      ${characters.length > 0 && ` Only the GM can then hand on ${listed(characters)}.`}
    </p>`,
  );
}

export function Menu() {
  const { liveView, rulebook, send, download, open, close } = useTable();
  const { attempt, refusal } = useAttempt();
  const [muted, setMuted] = useState(readStored("muted") !== null);
  const role = liveView.panels.you?.role;
  const title = liveView.panels.encounter?.title;
  const seat = liveView.panels.table?.seats.find(({ id }) => id === liveView.panels.you?.seat);
  const save = () => seat && savePreferences(send);
  const mute = () => {
    writeStored("muted", muted ? null : "yes");
    setMuted(!muted);
    save();
  };
  return h(
    Dialog,
    { title: "Menu", onClose: close },
    html`<div class="menu">
      ${
        role === "player" && [
          menuItem("Ask the GM for a take-back", "undo", () =>
            attempt(send({ type: "ask-take-back" }).then(close)),
          ),
          menuItem(
            muted ? "Chime and buzz on my turn" : "Stop chiming and buzzing",
            muted ? "sound" : "mute",
            mute,
          ),
          menuItem("Be mentioned on Discord", "chat", () => open(h(DiscordId, null))),
          seat &&
            menuItem("Use my seat on another device", "invite", () =>
              open(h(PersonalLink, { seat, onClose: close })),
            ),
          menuItem("Join as somebody else", "people", () => open(h(LeaveSeat, null))),
        ]
      }
      ${role === "spectator" && document.fullscreenEnabled && menuItem("Fill the screen", "eye", () => attempt(document.documentElement.requestFullscreen().then(close)))}
      ${menuItem("The story so far", "history", () => open(h(SessionsDialog, null)))}
      ${menuItem("Download the recap", "book", () => attempt(download(`${title}.md`, "/recap")))}
      ${menuItem("Export the log", "download", () => attempt(download(`${title}.jsonl`, "/export")))}
      ${h(ThemeButton, { iconOnly: false, onChange: save })}
      ${role === "gm" && h(GmMenuItems, { attempt })}
    </div>`,
    errorMessage(refusal),
    html`<p class="credit">${rulebook?.credit}</p>`,
  );
}
