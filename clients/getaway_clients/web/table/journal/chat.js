// Draws the chat box, the messages that have yet to reach the server, and the sign of unread ones.
import { Button, icon } from "../../ui/button.js";
import { useTabState } from "../../ui/hooks.js";
import { h, html, inputValue, submit, useLayoutEffect, useRef, useState } from "../../ui/html.js";
import { counted } from "../../ui/words.js";
import { address } from "../state/address.js";
import { useTable } from "../state/context.js";

/**
 * @typedef {object} Message
 * @property {string} text
 * @property {boolean} [whisper]
 * @property {string | null} [to] the seat that the GM whispers to
 */

const HERE = `${address.page}:${address.id}`;

/** @param {Wire.View} view */
function ownName({ panels: { you, table } }) {
  if (you?.role === "gm") return "The GM";
  return table?.seats.find(({ id }) => id === you?.seat)?.name;
}

/**
 * Returns the seat whose whisper is the last in the journal, if the GM has not answered it.
 * @param {Wire.View} view
 */
function awaitingAnswer({ journal, panels }) {
  const last = journal.findLast(({ kind, secret }) => kind === "chat" && secret);
  return panels.table?.seats.find(({ name }) => name === last?.actor);
}

/** Draws the chat box. What is typed, and whom it is for, outlast a replay and a reload. */
export function Chat() {
  const { liveView, viewpoint, resumed, send, toastErrors } = useTable();
  const [draft, setDraft] = useTabState(`chat:${HERE}`, /** @type {Message} */ ({ text: "" }));
  const box = useRef(/** @type {HTMLInputElement | null} */ (null));
  const change = (/** @type {Partial<Message>} */ changes) =>
    setDraft((now) => ({ ...now, ...changes }));
  // Refused text comes back before anything that was typed since, and a whisper as a whisper.
  const putBack = (/** @type {Message} */ { text, whisper, to }) =>
    setDraft((since) => ({
      ...(whisper ? { whisper, to } : since),
      text: since.text ? `${text} ${since.text}` : text,
    }));
  useLayoutEffect(() => {
    for (const { command, answer } of resumed)
      if (command.type === "chat") answer.catch(() => putBack(command));
  }, []);

  const isGm = liveView.panels.you?.role === "gm";
  const seats = isGm ? (liveView.panels.table?.seats ?? []) : [];
  const { text, whisper = false } = draft;
  const listener = whisper ? seats.find(({ id }) => id === draft.to) : undefined;
  function say() {
    if (!text.trim()) return;
    change({ text: "" });
    const message = { text, whisper, to: listener?.id };
    const said = send({ type: "chat", ...message });
    said.catch(() => putBack(message));
    toastErrors(said);
  }
  /** @param {string} to */
  function whisperTo(to) {
    change({ whisper: true, to });
    box.current?.focus();
  }
  const asker = isGm ? awaitingAnswer(liveView) : undefined;
  const toGm = isGm ? "Keep it to the GMs" : "Whisper to the GM";
  const secretly = listener ? `Whisper to ${listener.name}` : toGm;
  return html`<form class="talk" hidden=${viewpoint !== null} onSubmit=${submit(say)}>
    ${
      asker &&
      asker !== listener &&
      html`<div class="answer">
        ${h(Button, { label: `Whisper back to ${asker.name}`, icon: "mask", onClick: () => whisperTo(asker.id) })}
      </div>`
    }
    ${
      whisper &&
      seats.length > 0 &&
      html`<select
        aria-label="Whisper to"
        value=${listener?.id ?? ""}
        onChange=${(/** @type {Event} */ event) => change({ to: inputValue(event) })}
      >
        <option value="">To the GMs alone</option>
        ${seats.map(({ id, name }) => html`<option value=${id}>To ${name}</option>`)}
      </select>`
    }
    <input
      ref=${box}
      name="chat"
      aria-label="Chat. Start with /r to roll dice"
      placeholder=${whisper ? secretly : "Chat, or /r s8+2"}
      value=${text}
      onInput=${(/** @type {Event} */ event) => change({ text: inputValue(event) })}
      maxlength="2000"
      autocomplete="off"
      enterkeyhint="send"
    />
    ${h(Button, { label: secretly, icon: "mask", iconOnly: true, tone: "quiet", pressed: whisper, onClick: () => change({ whisper: !whisper }) })}
    ${h(Button, { label: "Send", icon: "send", iconOnly: true })}
  </form>`;
}

/** Draws, as items of the journal's list, the messages that the server has yet to take. */
export function UnsentChat() {
  return useTable().connectionState.unsent.map(
    (command) =>
      command.type === "chat" &&
      html`<li key=${command.id} class="unsent">
        <b>Not sent yet${command.whisper && " (whisper)"}</b> ${command.text}
      </li>`,
  );
}

/** Counts what others have said since the chat box was last on the screen, and leads to it. */
export function UnreadChat() {
  const { liveView, viewpoint } = useTable();
  const [read, setRead] = useTabState(`chat-read:${HERE}`, liveView.seq);
  const [inView, setInView] = useState(false);
  const chatBox = () => /** @type {Element} */ (document.querySelector(".talk"));
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((changes) =>
      setInView(Boolean(changes.at(-1)?.isIntersecting)),
    );
    observer.observe(chatBox());
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (inView || read > liveView.seq) setRead(liveView.seq);
  }, [inView, liveView.seq]);
  const me = ownName(liveView);
  const unread = liveView.journal.filter(
    ({ kind, seq, actor }) => kind === "chat" && seq > read && actor !== me,
  );
  const count = new Set(unread.map(({ seq }) => seq)).size;
  if (inView || viewpoint || count === 0) return null;
  return html`<button
    class="unread"
    aria-label=${counted(count, "new message")}
    onClick=${() => chatBox().scrollIntoView({ block: "end" })}
  >
    ${icon(unread.some(({ secret }) => secret) ? "mask" : "chat")}${count}
  </button>`;
}
