import type { TableController } from "../../table/table-controller";
import type { GameStore } from "./store/game-store";

/** The context that each component of the game page receives. */
export interface GamePage {
  readonly store: GameStore;
  readonly controller: TableController;
  /** Containers for components' elements: in the action bar, among a finished rack's buttons, and on the scoreboard. */
  readonly slots: {
    readonly actions: HTMLElement;
    readonly rackOver: HTMLElement;
    readonly middle: HTMLElement;
    readonly seats: readonly [HTMLElement, HTMLElement];
  };
}
