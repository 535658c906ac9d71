import { effect } from "@preact/signals-core";
import { createElement, createSpan, setText } from "../../../shell/dom";
import { createIcon, icons } from "../../../shell/icons";
import { toolbarElement } from "../../../shell/shell";
import { formatText } from "../../../shell/text";
import { setLabel } from "../../../shell/widgets";
import type { GamePage } from "../page";

/** Shows each remote player's connection status, and the spectator count. */
export function mountPresence({ store, controller, slots }: GamePage): void {
  const indicators = slots.seats.map((slot) => slot.appendChild(createSpan("presence")));
  const countElement = createElement("span");
  const spectatorBadge = createElement("span", { class: "watchers", role: "img" }, createIcon(icons.eye), countElement);
  const spectatorNote = createSpan("watching", formatText("page.presence.watching"));
  toolbarElement.prepend(spectatorBadge);
  slots.actions.append(spectatorNote);

  effect(() => {
    const { online, watchers: spectatorCount } = store.session.presence;
    for (const [seat, indicator] of indicators.entries()) {
      const { bot, open, left } = store.latestState.players[seat] ?? {};
      const isOwn = store.controlsSeat(seat);
      indicator.hidden = Boolean(bot || open) || !store.isOnline || store.seats.length > 1 || !store.hasRemoteClients;
      indicator.classList.toggle("away", !online[seat] && !isOwn);
      const status = isOwn ? "you" : left ? "left" : online[seat] ? "here" : "away";
      setText(indicator, formatText(`page.presence.${status}`));
    }
    spectatorBadge.hidden = spectatorCount === 0 || !store.isOnline;
    setLabel(spectatorBadge, formatText("page.presence.spectators", { count: spectatorCount }));
    setText(countElement, String(spectatorCount));
    controller.element.classList.toggle("passive", store.seats.length === 0);
    spectatorNote.hidden = store.seats.length > 0 || !store.rackKey;
  });
}
