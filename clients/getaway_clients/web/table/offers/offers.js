// Draws what this viewer may do now as large buttons, with the odds that the server sent.
import { icon } from "../../ui/button.js";
import { classes, h, html, useLayoutEffect, useRef } from "../../ui/html.js";
import { lazy } from "../../ui/load.js";
import { Claim } from "../cast/claim.js";
import { useTable } from "../state/context.js";
import { actorNamed, isMyTurn, plays, seatOf } from "../state/selectors.js";
import { OfferDialog } from "./form.js";
import { chance, otherOdds, rollSummary } from "./odds.js";

const Keypad = lazy(async () => (await import("./keypad.js")).Keypad);
const Lobby = lazy(async () => (await import("../gm/invite.js")).Lobby);
const AutopilotButtons = lazy(async () => (await import("../gm/autopilot.js")).AutopilotButtons);

const FEW = 5; // More offers than this are drawn in two columns.

/** @param {Wire.OfferRow} offer */
const takesOneTap = ({ usual, pass, kind, actor, fields }) =>
  usual ||
  pass ||
  (kind === "play" && actor === null) ||
  fields.every(({ advanced, shortcut }) => advanced || shortcut);

/**
 * Returns whether a field is a few choices with odds, each of which then gets its own button.
 * @param {Wire.Field} field
 */
const isQuickField = ({ choices, advanced }) =>
  !advanced && choices.length > 2 && choices.length <= 6 && choices[0]?.odds;

/**
 * Shows the defaults that one tap would send, up to the first field that offers a choice.
 * @param {Wire.OfferRow} offer
 */
function mainChoices({ fields }) {
  const withChoice = fields.filter(
    ({ type, choices, advanced }) => !advanced && (type === "int" || choices.length > 1),
  );
  const last = withChoice.findIndex(({ type }) => type === "choice");
  return withChoice.slice(0, Math.max(0, last) + 1).map(({ label, choices, default: usual }) => {
    const choice = choices.find(({ value }) => value === usual)?.label ?? usual;
    return html`<span class="chosen">${label} · <b>${choice}</b></span>`;
  });
}

/** @param {{ offer: Wire.OfferRow }} props */
function Offer({ offer }) {
  const { connectionState, viewpoint, takeOffer, open, toastErrors } = useTable();
  const { action, label, usual, preview, fields } = offer;
  const blocked = viewpoint !== null || connectionState.busy || connectionState.status !== "live";
  const openForm = () => open(h(OfferDialog, { id: offer.id }));
  /** @param {import("../state/context.js").Values} [values] */
  const tap = (values) => (/** @type {MouseEvent} */ event) => {
    // Ignore the second click of a double click, which would land on whatever offer came next.
    if (blocked || event.detail > 1) return;
    if (values) toastErrors(takeOffer(offer, values));
    else openForm();
  };
  const oneTap = takesOneTap(offer);
  const quickField = usual && fields.find(isQuickField);
  const shortcuts = oneTap ? fields.filter(({ shortcut }) => shortcut) : [];
  const typesDice = offer.dice !== undefined;
  return html`<li data-offer=${offer.id} class=${classes("offer", usual && "usual", offer.pass && "pass", typesDice && "typed")}>
    ${typesDice ? h(Keypad, { offer, blocked }) : null}
    <button class="take" data-action=${action} aria-disabled=${blocked} onClick=${tap(oneTap ? {} : undefined)}>
      <span class="label">${typesDice ? "Roll for me" : label}${!oneTap && "…"}</span>
      ${preview?.odds && chance(preview.odds)}
      ${oneTap && mainChoices(offer)}
      ${preview && rollSummary(preview, Boolean(usual))}
    </button>
    ${
      oneTap &&
      html`<button class="more" title="Choices, your own words and the rule" aria-disabled=${viewpoint !== null} onClick=${() => viewpoint || openForm()}>
        ${icon(fields.length ? "tools" : "help")}<span class="unseen">More about: ${label}</span>
      </button>`
    }
    ${
      quickField &&
      html`<div class="quick-choices" role="group" aria-label=${quickField.label}>
        ${quickField.choices.map(
          ({ value, label: name, odds }) =>
            html`<button aria-disabled=${blocked} onClick=${tap({ [quickField.name]: value })}>
              <span>${name}</span>${odds && chance(odds)}
              ${odds?.wipe_out != null && html`<small>${otherOdds(odds)}</small>`}
            </button>`,
        )}
      </div>`
    }
    ${shortcuts.map(
      ({ name, label: variant, odds }) =>
        html`<div class="quick-choices">
          <button data-shortcut=${name} aria-disabled=${blocked} onClick=${tap({ [name]: true })}>
            <span><span class="unseen">${label}: </span>${variant}</span>${odds && chance(odds)}
          </button>
        </div>`,
    )}
  </li>`;
}

/** @param {{ actor: string | null, offers: Wire.OfferRow[] }} props */
function Group({ actor, offers }) {
  const { panels, rulebook, viewpoint } = useTable();
  const character = panels.characters.find(({ name }) => name === actor);
  const points = actor === null ? null : character?.points;
  const isDue = actor === null || panels.waiting.some((row) => row.actor === actor);
  const isGm = panels.you.role === "gm";
  const player = isGm && seatOf(panels, actor)?.name;
  const rank = (/** @type {Wire.OfferRow} */ { usual, pass }) => (usual ? 0 : pass ? 1 : 2);
  return html`<div class=${classes("group", actorNamed(panels, actor)?.side, !isDue && "aside")}>
    <div class="row">
      <h3>${actor ?? "Your call"}</h3>
      ${player && html`<span class="chip">played by ${player}</span>`}
      ${Boolean(points) && html`<span class="chip">${rulebook?.currency}: ${points}</span>`}
      ${isGm && isDue && !viewpoint && actor !== null && h(AutopilotButtons, { actor })}
    </div>
    <ul class=${classes(offers.length > FEW && "many")}>
      ${offers.toSorted((a, b) => rank(a) - rank(b)).map((offer) => h(Offer, { key: offer.id, offer }))}
    </ul>
  </div>`;
}

// These tools are shown beside the moves once the scene is decided.
const NEXT = ["new-scene", "load-scenario"];

export function Offers() {
  const { panels, viewpoint } = useTable();
  const { you, chase, waiting } = panels;
  const offers = panels.offers.filter(
    ({ kind, usual, action }) =>
      kind === "play" || usual || (chase.outcome && NEXT.includes(action)),
  );
  const section = useRef(/** @type {HTMLElement | null} */ (null));
  const hadFocus = section.current?.contains(document.activeElement);
  const up = isMyTurn(panels) && !viewpoint;

  // Keep the focus here when the pressed button goes, so that the next Tab does not start from the
  // top.
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) {
      section.current?.focus({ preventScroll: true });
    }
  });
  useLayoutEffect(() => {
    const typing = document.activeElement instanceof HTMLInputElement;
    if (up && !typing)
      section.current?.querySelector(".offer")?.scrollIntoView({ block: "nearest" });
  }, [up, offers[0]?.id]);

  const urgency = (/** @type {string | null} */ actor) =>
    (waiting.some((row) => row.actor === actor) ? 0 : 2) + (plays(panels, actor) ? 0 : 1);
  const actors = [...new Set(offers.map(({ actor }) => actor))].sort(
    (a, b) => urgency(a) - urgency(b),
  );
  const seatless = you.role === "player" && you.characters.length === 0;
  return html`<section class="offers" ref=${section} tabindex="-1" aria-label="Your moves">
    <h2 class="unseen">Your moves</h2>
    ${seatless && h(Claim, null)}
    ${actors.map((actor) => h(Group, { key: actor, actor, offers: offers.filter((offer) => offer.actor === actor) }))}
    ${!seatless && !offers.length && html`<p class="idle">${chase.outcome ? "The scene is over." : "Nothing for you to do just now."}</p>`}
    ${you.role === "gm" && !chase.started && !chase.outcome && !viewpoint && h(Lobby, {})}
  </section>`;
}
