import "./actions.css";
import { effect } from "@preact/signals-core";
import {
  type Child,
  createDiv,
  createElement,
  createSpan,
  renderChildren,
  setHiddenWhen,
  setText,
} from "../../../shell/dom";
import { icons } from "../../../shell/icons";
import { formatText } from "../../../shell/text";
import { createButton, createLabelledButton } from "../../../shell/widgets";
import { openNewGame } from "../commands";
import type { GamePage } from "../page";
import type { GameStore } from "../store/game-store";
import { createDeclarationControls } from "./declaration-controls";

/** Creates the row of buttons under the table, for every action other than shooting. */
export function createActionBar(page: GamePage): HTMLElement {
  const { store, slots } = page;
  const turnButtons = renderChildren(createElement("div"), () => {
    if (!store.isSettled) return [];
    if (!store.rackKey) return [createNextRackButton(store)];
    return store.isMyTurn ? createTurnButtons(page) : [];
  });
  setHiddenWhen(slots.rackOver, () => store.rackKey !== undefined || !store.isSettled);
  return createDiv(
    "actions",
    createCushionCounter(page),
    createDeclarationControls(page),
    turnButtons,
    createMatchEndButtons(store),
    slots.rackOver,
    slots.actions,
  );
}

function createTurnButtons({ store, controller: { strokeEditor } }: GamePage): Child[] {
  const { prompt } = store.state;
  const moveBall = () => strokeEditor.moveBallInHand();
  const moveBallButton = createLabelledButton(icons.move, formatText("page.game.move_ball"), moveBall, "aside");
  // Disabled rather than removed during placement, so that the row does not reflow when the ball is placed.
  moveBallButton.disabled = strokeEditor.isPlacing;
  return [
    ...prompt.choices.map(({ id, label }) => {
      const text =
        prompt.free_ball && id === "play" ? formatText("page.game.choice_with_free_ball", { choice: label }) : label;
      const element = createButton(text, () => store.submitMove({ choose: id }), "choice");
      element.value = id;
      return element;
    }),
    prompt.spot && createButton(prompt.spot, () => store.submitMove({ spot: true }), "choice"),
    prompt.place && prompt.choices.length === 0 && moveBallButton,
  ];
}

function createNextRackButton(store: GameStore): Child {
  const { state, seats, game } = store;
  const label = formatText(`page.game.next.${game.traits.rack_term}`);
  const canStartNextRack = seats.length > 0 && state.match_winner === null && !state.closed;
  return canStartNextRack && createButton(label, () => store.submitMove({ next: true }), "primary");
}

/** Creates the Rematch and New game buttons. They are updated in place, so that the opponent's offer cannot cancel a click. */
function createMatchEndButtons(store: GameStore): HTMLElement {
  const rematchButton = createButton("", () => store.requestRematch(), "primary");
  const newGameButton = createButton(formatText("page.game.new"), () => openNewGame(store));
  const element = createElement("div", {}, rematchButton, newGameButton);
  effect(() => {
    const { state, seats } = store;
    const { offers = [false, false], game: rematchId } = state.rematch ?? {};
    const isOffered = seats.some((seat) => offers[seat]) || store.outbox.some(({ kind }) => kind === "rematch");
    element.hidden = !store.isSettled || seats.length === 0 || (state.match_winner === null && !state.closed);
    rematchButton.hidden = !rematchId && Boolean(state.closed || state.players.some(({ left }) => left));
    rematchButton.disabled = isOffered && !rematchId;
    newGameButton.classList.toggle("primary", rematchButton.hidden);
    const offerCode = offers.includes(true) ? "page.game.rematch_accept" : "page.game.rematch";
    const code = rematchId ? "page.game.rematch_open" : isOffered ? "page.game.rematch_offered" : offerCode;
    setText(rematchButton, formatText(code));
  });
  return element;
}

/** Creates the counter for a game that requires cushion contacts. It follows the playback time of the displayed shot. */
function createCushionCounter({ store, controller: { playback } }: GamePage): HTMLElement {
  const counter = renderChildren(createSpan("cushions"), () => {
    const { animatingMove, timeline, game } = store;
    if (game.traits.min_cushions === 0) return [];
    const shownMove = animatingMove ?? (playback.isPaused ? timeline.lastFoul : timeline.lastShot);
    const contactCount = (shownMove?.state.ruling?.cushion_times ?? []).filter((time) => time <= playback.time).length;
    const count = playback.isShowing ? contactCount : animatingMove ? 0 : (store.state.ruling?.cushions ?? 0);
    const pips = Array.from({ length: game.traits.min_cushions }, (_, i) =>
      createElement("i", { class: i < count && "hit" }),
    );
    return [formatText("page.game.cushions"), ...pips, createElement("b", {}, String(count))];
  });
  return setHiddenWhen(createDiv("counter", counter), () => store.game.traits.min_cushions === 0);
}
