// Draws the page's header: the title, the connection's state and the main buttons.
import { Button } from "../../ui/button.js";
import { h, html } from "../../ui/html.js";
import { lazy } from "../../ui/load.js";
import "../../ui/theme.js";
import { titled } from "../../ui/words.js";
import { Menu } from "../menu/menu.js";
import { useTable } from "../state/context.js";

const GmBar = lazy(async () => (await import("../gm/bar.js")).GmBar);

export function Header() {
  const { panels, liveView, connectionState, rulebook, viewpoint, setViewpoint, open } = useTable();
  const state =
    connectionState.status !== "live" ? "Offline" : connectionState.storeAway ? "On hold" : "Live";
  const { chase } = panels;
  const about = [chase.title, titled(chase.kind), rulebook?.title].filter(Boolean).join(" · ");
  return html`<div class="masthead">
    <img src="/static/logo.svg" alt="Getaway" />
    <div class="title">
      <h1>${panels.encounter.title}</h1>
      <p><span class="signal" data-state=${state}>${state}</span> ${about}</p>
    </div>
    ${liveView.panels.you?.role === "gm" && h(GmBar, {})}
    <span class="narrow-only">
      ${h(Button, {
        label: "Journal and chat",
        icon: "chat",
        iconOnly: true,
        tone: "quiet",
        onClick: () => document.querySelector(".journal")?.scrollIntoView(),
      })}
    </span>
    ${h(Button, {
      label: "Replay",
      icon: "history",
      iconOnly: true,
      tone: "quiet",
      pressed: viewpoint !== null,
      onClick: () => setViewpoint(viewpoint ? null : { seq: liveView.seq, eyes: "" }),
    })}
    ${h(Button, { label: "Menu", icon: "menu", iconOnly: true, tone: "quiet", onClick: () => open(h(Menu, {})) })}
  </div>`;
}
