import { getElementById } from "../../shell/dom";
import { watchValue } from "../../shell/reactive";
import { clamp } from "../../table/vec";
import { BlocksConnection } from "./connection";
import { DataTableView } from "./data-table";
import { EventEffects } from "./effects";
import { FieldView } from "./field-view";
import { ShieldInput } from "./shield-input";
import type { BlocksStore } from "./store";

/** Returns the URL's `seed` parameter, which makes the block sequence reproducible, or else a random seed. */
function chooseSeed(): number {
  const match = /^\d{1,15}$/.exec(new URLSearchParams(location.search).get("seed") ?? "");
  return match ? Number(match[0]) : Math.floor(Math.random() * 2 ** 48);
}

/** Runs the store's game: its connection, the field and the data table. */
export class GameLoop {
  private readonly field: FieldView;
  private readonly pointer: ShieldInput;
  private readonly effects: EventEffects;
  private readonly dataTable = new DataTableView();
  private connection: BlocksConnection | undefined;

  constructor(private readonly store: BlocksStore) {
    const { config } = store;
    this.field = new FieldView(config);
    this.pointer = new ShieldInput(this.field, config);
    this.effects = new EventEffects(this.field, config);
    getElementById("arena").prepend(this.field.element);
    watchValue(
      () => store.dataSet,
      (dataSet) => this.dataTable.showDataSet(dataSet),
    );
    watchValue(
      () => !store.frameStats && store.character,
      (character) => {
        if (!character) return;
        this.field.resetField(character.id);
        this.dataTable.highlightRows([]);
      },
    );
    watchValue(
      () => store.isInProgress && store.gameCount,
      (gameCount) => gameCount && this.openConnection(),
    );
    watchValue(
      () => [store.phase, store.gameCount],
      () => this.enterPhase(),
    );
  }

  /** Returns the function that disconnects. */
  private openConnection(): () => void {
    const { store } = this;
    const start = { values: store.dataSet.values, character: store.character.id, seed: chooseSeed() };
    const input = { ...this.pointer.position, paused: false };
    const connection = new BlocksConnection(start, input, store.config.tick_rate, (reason) => store.endGame(reason));
    this.connection = connection;
    return () => connection.closeChannel();
  }

  /** While playing, returns the function that stops the animation. */
  private enterPhase(): (() => void) | undefined {
    const { phase } = this.store;
    const isPlaying = phase === "playing";
    this.pointer.isActive = isPlaying;
    getElementById("arena").dataset.phase = phase;
    this.connection?.updateInput({ ...this.pointer.position, paused: !isPlaying });
    if (!isPlaying) return undefined;
    this.field.element.focus();
    let frameRequest = 0;
    const requestFrame = (lastTime: number) => {
      frameRequest = requestAnimationFrame((now) => {
        requestFrame(now);
        this.renderFrame(clamp((now - lastTime) / 1000, 0, 0.1));
      });
    };
    requestFrame(performance.now());
    return () => cancelAnimationFrame(frameRequest);
  }

  private renderFrame(seconds: number): void {
    this.pointer.applyHeldKeys(seconds);
    this.connection?.updateInput({ ...this.pointer.position, paused: false });
    const sample = this.connection?.advancePlayhead(seconds);
    if (!sample) return;
    const { from, to, fraction, reachedFrames } = sample;
    // The data table is updated first: it may read layout, which forces a reflow once the field has changed.
    this.dataTable.highlightRows(from.blocks.filter((block) => !block.landed).map((block) => block.row));
    this.field.drawFrame(from, to, fraction, this.store.dataSet);
    for (const frame of reachedFrames) for (const event of frame.events ?? []) this.effects.playEvent(event, frame);
    this.store.frameStats = from;
    if (from.lives === 0) this.store.endGame();
  }
}
