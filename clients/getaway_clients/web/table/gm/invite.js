// Shows the links and QR codes that bring people to the table.
import { Button, icon } from "../../ui/button.js";
import { withCode } from "../../ui/code-spans.js";
import { Dialog } from "../../ui/dialog.js";
import { h, html, inputChecked, useRef, useState } from "../../ui/html.js";
import { errorMessage, lazy, useLoad } from "../../ui/load.js";
import { readStored } from "../../ui/storage.js";
import { listed, titled } from "../../ui/words.js";
import { useAttempt, useTable } from "../state/context.js";
import { PART_NAMES, USUAL_PARTS } from "../state/overlay-parts.js";
import { SeatRequests } from "./seat-requests.js";

const ShareDialog = lazy(async () => (await import("../../shared/share.js")).ShareDialog);

/** @type {Array<{ tab: string, link: Wire.ReplaceLink["link"], says: string }>} */
const AUDIENCES = [
  {
    tab: "Players",
    link: "player",
    says: "Scan, type a name, pick a character. No account is needed.",
  },
  { tab: "TV", link: "spectator", says: "For a shared screen, and for anybody who only watches." },
  {
    tab: "Overlay",
    link: "spectator",
    says: "Add this to OBS as a browser source. Its background is transparent.",
  },
  {
    tab: "Co-GM",
    link: "co-gm",
    says: "Whoever has this sees every secret and can do all that you can.",
  },
  { tab: "GM", link: "gm", says: "Your own link, for another device. Keep it off the stream." },
];
const CLOSED = "The table is closed to newcomers. Open it under Seats to let anybody join.";

/**
 * @param {unknown} replaced changes when a link may have been replaced
 * @returns {{ value?: Wire.Invites, error?: Error }}
 */
export function useInvites(replaced, route = "/invites") {
  const { connectionState, api } = useTable();
  return useLoad(connectionState.status === "live" ? () => api(route) : null, [
    replaced,
    connectionState.status,
    connectionState.sharing?.address,
  ]);
}

/** @param {{ url: string, label: string }} props */
export function LinkBox({ url, label }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [copied, setCopied] = useState("");
  const copy = () => {
    input.current?.select();
    // `execCommand` is used because the clipboard API is missing on plain http.
    if (document.execCommand("copy")) setCopied(url);
  };
  return html`<div class="link-box">
    <input ref=${input} readonly aria-label=${label} value=${url} />
    ${h(Button, { label: copied === url ? "Copied" : "Copy", icon: copied === url ? "check" : "copy", onClick: copy })}
  </div>`;
}

/** @param {Wire.Invites} invites */
const loopbackWarning = ({ reachable, advice }) =>
  !reachable &&
  html`<p class="rule">
    ${icon("warning")}
    <span>
      ${"Only this computer can open these links. "}
      ${withCode(advice ?? "")}
    </span>
  </p>`;

/**
 * Draws a link to copy under its QR code, or under the reason why nobody else could open it.
 * @param {Wire.Invites} invites
 * @param {Wire.Invitation} invitation
 * @param {string} label
 */
export const linkAndCode = (invites, { url, qr }, label) => [
  loopbackWarning(invites) || html`<img class="qr" src=${qr} alt="The link as a QR code" />`,
  h(LinkBox, { url, label }),
];

/**
 * Draws the way to sharing, if this browser is the host's.
 * @param {{ onClose: () => void }} props
 */
function Share({ onClose }) {
  const { connectionState, open } = useTable();
  const hostKey = readStored("host-key");
  if (!hostKey) return null;
  const shared = connectionState.sharing && connectionState.sharing.state !== "off";
  return h(Button, {
    label: shared ? "Shared over the internet…" : "Share over the internet…",
    onClick: () => open(h(ShareDialog, { hostKey, onClose })),
  });
}

/**
 * Shows the players' link and QR code on the GM's screen until the scene starts. A closed table has
 * none, since this screen may be where strangers saw the last one.
 */
export function Lobby() {
  const { panels, view, close } = useTable();
  const { seats, closed } = panels.table;
  const { value } = useInvites(view.seq);
  const invitation = value?.links.player;
  if (!value || !invitation || closed) return null;
  return html`<div class="lobby panel stack">
    <h3>Get the players in</h3>
    ${linkAndCode(value, invitation, "The players' link")}
    ${!value.reachable && h(Share, { onClose: close })}
    <p class="muted">${seats.length ? `In so far: ${listed(seats.map(({ name }) => name))}.` : "Nobody has joined yet."}</p>
  </div>`;
}

/** @param {{ url: string }} props the spectators' link */
function OverlayLink({ url }) {
  const [parts, setParts] = useState(USUAL_PARTS);
  const toggle = (/** @type {string} */ part) => (/** @type {Event} */ event) =>
    setParts(
      PART_NAMES.filter((name) => (name === part ? inputChecked(event) : parts.includes(name))),
    );
  const overlay = url.replace(/\/watch\/([^/#]+)#/, `/overlay/$1?parts=${parts.join(",")}#`);
  return html`<fieldset class="field">
      <legend>Parts to show</legend>
      <div class="choices">
        ${PART_NAMES.map(
          (name) =>
            html`<label><input type="checkbox" checked=${parts.includes(name)} onChange=${toggle(name)} />${titled(name)}</label>`,
        )}
      </div>
    </fieldset>
    ${h(LinkBox, { url: overlay, label: "The overlay's link" })}`;
}

/**
 * Asks before it sends the command that replaces a link.
 * @param {{
 *   command: import("../../shared/socket.js").Command, cost: string, onDone: () => void,
 * }} props
 */
export function Replace({ command, cost, onDone }) {
  const { send } = useTable();
  const { attempt, refusal } = useAttempt();
  const [asking, setAsking] = useState(false);
  const replace = () => attempt(send(command).then(onDone));
  return html`<footer>
    ${errorMessage(refusal)}
    ${asking && html`<p>The old link will stop working. ${cost}</p>`}
    ${h(Button, { label: asking ? "Keep it" : "Replace this link…", tone: "quiet", onClick: () => setAsking(!asking) })}
    ${asking && h(Button, { label: "Replace it", tone: "danger", onClick: replace })}
  </footer>`;
}

export function InviteDialog() {
  const { open, close, liveView } = useTable();
  const closed = liveView.panels.table?.closed;
  const [replacements, setReplacements] = useState(0);
  const { value, error } = useInvites(replacements);
  const [chosen, choose] = useState(AUDIENCES[0]);
  const invitation = chosen && value?.links[chosen.link];
  return h(
    Dialog,
    { title: "Invite", onClose: close },
    h(SeatRequests, null),
    html`<div class="segments" role="group" aria-label="Whom to invite">
        ${AUDIENCES.filter(({ link }) => !value || link in value.links).map((audience) =>
          h(Button, {
            label: audience.tab,
            pressed: audience === chosen,
            onClick: () => choose(audience),
          }),
        )}
      </div>
      ${errorMessage(error)}
      ${
        value &&
        invitation && [
          html`<p>${chosen.link === "player" && closed ? CLOSED : chosen.says}</p>`,
          chosen.tab === "Overlay"
            ? h(OverlayLink, { url: invitation.url })
            : linkAndCode(value, invitation, `${chosen.tab} link`),
          h(Share, { onClose: () => open(h(InviteDialog, null)) }),
          h(Replace, {
            key: `${chosen.link} ${replacements}`,
            command: { type: "replace-link", link: chosen.link },
            cost:
              chosen.link === "player"
                ? "Players who have a seat keep it."
                : "Others who use it are cut off at once.",
            onDone: () => setReplacements(replacements + 1),
          }),
        ]
      }`,
  );
}
