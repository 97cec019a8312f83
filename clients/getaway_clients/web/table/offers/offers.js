// What this viewer may do now, as large buttons. The server says what they are and what they risk.
import { icon } from "../../ui/button.js";
import { classes, h, html, useLayoutEffect, useRef } from "../../ui/html.js";
import { lazy } from "../../ui/load.js";
import { Claim } from "../cast/claim.js";
import { useTable } from "../context.js";
import { actorNamed, isUp, plays, seatOf } from "../who.js";
import { chance, sideOdds, workings } from "./odds.js";

const OfferDialog = lazy(async () => (await import("./form.js")).OfferDialog);
const Keypad = lazy(async () => (await import("./keypad.js")).Keypad);
const Lobby = lazy(async () => (await import("../gm/invite.js")).Lobby);
const Copilot = lazy(async () => (await import("../gm/autopilot.js")).Copilot);

const FEW = 5; // offers; more are drawn two abreast

/** @param {Wire.OfferRow} offer */
const takesOneTap = ({ usual, pass, kind, actor, fields }) =>
  usual || pass || (kind === "play" && actor === null) || fields.every(({ advanced }) => advanced);

/** @param {Wire.Field} field a few choices with odds, which are worth a tap each */
const isLadder = ({ choices, advanced }) =>
  !advanced && choices.length > 2 && choices.length <= 6 && choices[0]?.odds;

/**
 * What one tap would choose, as far as the first real choice. The later fields are fine print.
 * @param {Wire.OfferRow} offer
 */
function mainChoices({ fields }) {
  const telling = fields.filter(
    ({ type, choices, advanced }) => !advanced && (type === "int" || choices.length > 1),
  );
  const last = telling.findIndex(({ type }) => type === "choice");
  return telling.slice(0, Math.max(0, last) + 1).map(({ label, choices, default: usual }) => {
    const choice = choices.find(({ value }) => value === usual)?.label ?? usual;
    return html`<span class="chosen">${label} · <b>${choice}</b></span>`;
  });
}

/** @param {{ offer: Wire.OfferRow }} props */
function Offer({ offer }) {
  const { feed, lens, take, open, report } = useTable();
  const { action, label, usual, preview, fields } = offer;
  const held = lens !== null || feed.busy || feed.status !== "live";
  const unfold = () => open(h(OfferDialog, { id: offer.id }));
  /** @param {import("../context.js").Values} [values] */
  const tap = (values) => (/** @type {MouseEvent} */ event) => {
    // The second half of a double click would land on whatever offer came next.
    if (held || event.detail > 1) return;
    if (values) report(take(offer, values));
    else unfold();
  };
  const oneTap = takesOneTap(offer);
  const ladder = usual && fields.find(isLadder);
  const typesDice = offer.dice !== undefined;
  return html`<li data-offer=${offer.id} class=${classes("offer", usual && "usual", offer.pass && "pass", typesDice && "typed")}>
    ${typesDice ? h(Keypad, { offer, held }) : null}
    <button class="take" data-action=${action} aria-disabled=${held} onClick=${tap(oneTap ? {} : undefined)}>
      <span class="label">${typesDice ? "Roll for me" : label}${!oneTap && "…"}</span>
      ${preview?.odds && chance(preview.odds)}
      ${oneTap && mainChoices(offer)}
      ${preview && workings(preview, Boolean(usual))}
    </button>
    ${
      oneTap &&
      html`<button class="more" title="Choices, your own words and the rule" aria-disabled=${lens !== null} onClick=${() => lens || unfold()}>
        ${icon(fields.length ? "tools" : "help")}<span class="unseen">More about: ${label}</span>
      </button>`
    }
    ${
      ladder &&
      html`<div class="ladder" role="group" aria-label=${ladder.label}>
        ${ladder.choices.map(
          ({ value, label: name, odds }) =>
            html`<button aria-disabled=${held} onClick=${tap({ [ladder.name]: value })}>
              <span>${name}</span>${odds && chance(odds)}
              ${odds?.wipe_out != null && html`<small>${sideOdds(odds)}</small>`}
            </button>`,
        )}
      </div>`
    }
  </li>`;
}

/** @param {{ actor: string | null, offers: Wire.OfferRow[] }} props */
function Group({ actor, offers }) {
  const { panels, rulebook, lens } = useTable();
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
      ${isGm && isDue && !lens && actor !== null && h(Copilot, { actor })}
    </div>
    <ul class=${classes(offers.length > FEW && "many")}>
      ${offers.toSorted((a, b) => rank(a) - rank(b)).map((offer) => h(Offer, { key: offer.id, offer }))}
    </ul>
  </div>`;
}

export function Offers() {
  const { panels, lens } = useTable();
  const { you, chase, waiting } = panels;
  const offers = panels.offers.filter(
    ({ kind, usual, action }) =>
      kind === "play" || usual || (chase.outcome && action === "new-scene"),
  );
  const section = useRef(/** @type {HTMLElement | null} */ (null));
  const hadFocus = section.current?.contains(document.activeElement);
  const up = isUp(panels) && !lens;

  // The button that was pressed is gone; without this, the next Tab would start from the top.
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
    ${you.role === "gm" && !chase.started && !chase.outcome && !lens && h(Lobby, {})}
  </section>`;
}
