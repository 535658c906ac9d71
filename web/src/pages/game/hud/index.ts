import { effect } from "@preact/signals-core";
import { createDiv } from "../../../shell/dom";
import { icons } from "../../../shell/icons";
import { preventHeightShrink } from "../../../shell/min-height";
import { watchValue } from "../../../shell/reactive";
import { addMenuAction, announceMessage, mainElement, setTitle, toolbarElement } from "../../../shell/shell";
import { formatText } from "../../../shell/text";
import { createIconButton, createLabelledButton } from "../../../shell/widgets";
import { concedeRack, openHelp, openNewGame, restartGame } from "../commands";
import type { GamePage } from "../page";
import { describeStateForScreenReader } from "../text";
import { createActionBar } from "./actions";
import { createPottedTray, createScoreboard } from "./scoreboard";
import { createStatusLines } from "./status";

/** Mounts the table and the surrounding controls, status lines and menu items. */
export function mountHud(page: GamePage): void {
  const { controller, store, slots } = page;
  mainElement.replaceChildren(
    controller.element,
    // The action bar keeps its height through the opponent's turns. The height resets with the rack, and around a one-off choice.
    preventHeightShrink(createActionBar(page), () => `${store.rackKey} ${store.state.prompt.choices.length}`),
    ...createStatusLines(page),
    createPottedTray(store, 0),
    createPottedTray(store, 1),
    preventHeightShrink(createDiv("advice", controller.hintElement), () => store.turnKey),
    controller.playbackControls,
  );

  const newGame = [icons.plus, formatText("page.game.new"), () => openNewGame(store)] as const;
  const restart = [icons.restart, formatText("page.game.restart"), () => restartGame(store)] as const;
  const help = [icons.help, formatText("page.game.help"), () => openHelp(store)] as const;
  const restartButton = createIconButton(...restart, "wide-only");
  toolbarElement.before(createScoreboard(store, slots));
  toolbarElement.append(...controller.toolButtons, createIconButton(...help, "help-button"), restartButton);
  toolbarElement.append(createLabelledButton(...newGame, "new-game"));
  const restartItem = addMenuAction(...restart);
  const concedeItem = addMenuAction(icons.flag, formatText("page.game.concede"), () => concedeRack(store));
  addMenuAction(...help).parentElement?.prepend(addMenuAction(...newGame), restartItem, concedeItem);
  effect(() => {
    mainElement.dataset.seq = String(store.state.seq);
    restartItem.hidden = !store.state.players.every((player, seat) => player.bot || store.controlsSeat(seat));
    restartButton.hidden = restartItem.hidden;
    concedeItem.hidden = store.seats.length === 0 || !store.rackKey;
  });
  watchValue(() => store.game.title, setTitle);
  watchValue(
    () => store.turnKey,
    () => announceMessage(describeStateForScreenReader(store)),
  );
}
