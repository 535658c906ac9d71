import { computed, effect, untracked } from "@preact/signals-core";
import type { AimRelayMessage, GameInfo, GameState, MoveRequest, PlayedMove } from "../../../api-types";
import { listOutbox, type OutboxEntry } from "../../../live/outbox";
import { makeReactive, runAction, watchChanges, watchValue } from "../../../shell/reactive";
import { copyTokensToRematch } from "../../../shell/seats";
import { formatText, joinSentences } from "../../../shell/text";
import { type DisplayedGame, formatSeatName } from "../displayed-game";
import { describeAPIError } from "./api-errors";
import { Declarations } from "./declarations";
import { GameSession, type GameTarget, type SessionEnvironment } from "./session";
import { getLatestState, isRackOver, type Timeline } from "./timeline";

/**
 * The game page's store. It holds the displayed session and derives all other state from that session's game id and seq, so no state
 * outlives its game or turn. It does not use the DOM.
 */
export class GameStore implements DisplayedGame {
  /** The session that replaces `session` once its welcome message arrives. */
  nextSession: GameSession | undefined = undefined;

  private readonly turnKeySignal = computed(() => `${this.game.id} ${this.state.seq}`);
  private readonly declarationsSignal = computed(() => {
    void this.turnKey;
    return untracked(() => new Declarations(this.state.prompt));
  });

  /** `session` must have received its welcome message. */
  constructor(
    public session: GameSession,
    private readonly environment: SessionEnvironment,
  ) {
    makeReactive(this, "turnKeySignal", "declarationsSignal", "environment");
    effect(() => this.resolveNextSession());
    // The server delays a bot's move until the client has displayed the previous one.
    watchChanges(
      () => this.turnKey,
      () => this.session.sendMessage({ ready: this.state.seq }),
    );
    watchValue(
      () => this.session,
      () => this.followRematch(),
    );
  }

  get game(): GameInfo {
    return this.timeline.game;
  }

  /** The displayed state, which lags `latestState` during an animation. */
  get state(): GameState {
    return this.timeline.state;
  }

  get latestState(): GameState {
    return getLatestState(this.timeline);
  }

  get timeline(): Timeline {
    const { timeline } = this.session;
    if (!timeline) throw new Error("GameStore.session has no timeline");
    return timeline;
  }

  /** The move whose shot is being animated. */
  get animatingMove(): PlayedMove | undefined {
    return this.timeline.queue[0];
  }

  /** Identifies the displayed state. */
  get turnKey(): string {
    return this.turnKeySignal.value;
  }

  /** Identifies the displayed rack while it is in progress, and is undefined once it is over. */
  get rackKey(): string | undefined {
    return isRackOver(this.state) ? undefined : `${this.game.id} ${this.state.rack}`;
  }

  /** A new object for each displayed state. */
  get declarations(): Declarations {
    return this.declarationsSignal.value;
  }

  get seats(): readonly (0 | 1)[] {
    return this.session.seats;
  }

  get isOnline(): boolean {
    return this.session.status === "online";
  }

  get outbox(): OutboxEntry[] {
    return listOutbox(this.game.id);
  }

  /** The move submitted in the displayed state that the server has not yet acknowledged. */
  get pendingMove(): MoveRequest | undefined {
    return this.outbox
      .flatMap((entry) => (entry.kind === "move" ? entry.move : []))
      .find(({ seq }) => seq === this.state.seq);
  }

  /** True if the displayed state is the latest, and no pending move, concession or session would replace it. */
  get isSettled(): boolean {
    const isConceding = this.outbox.some((entry) => entry.kind === "concede" && entry.rack === this.state.rack);
    return !this.animatingMove && !this.pendingMove && !isConceding && !this.nextSession && !this.session.fatalError;
  }

  /** True if this client controls the seat to move, and the state is settled. */
  get isMyTurn(): boolean {
    return this.isSettled && !isRackOver(this.state) && this.controlsSeat(this.state.turn);
  }

  get canShoot(): boolean {
    return this.isMyTurn && this.state.prompt.choices.length === 0;
  }

  /** The aim that the remote player or the bot has relayed for the displayed state. */
  get opponentAim(): AimRelayMessage | undefined {
    const { relayedAim } = this.session;
    return relayedAim?.seq === this.state.seq && !isRackOver(this.state) ? relayedAim : undefined;
  }

  /** True if the game has a remote player, an open seat or a spectator. */
  get hasRemoteClients(): boolean {
    const hasRemotePlayer = this.latestState.players.some(({ bot }, seat) => !bot && !this.controlsSeat(seat));
    return hasRemotePlayer || this.seats.length === 0 || this.session.presence.watchers > 0;
  }

  controlsSeat(seat: number | null): boolean {
    return this.seats.some((controlledSeat) => controlledSeat === seat);
  }

  getPlayerName(seat: number): string {
    return this.latestState.players[seat]?.name || formatSeatName(seat);
  }

  /** Queues `move` for the displayed state. It does nothing unless that state is settled. */
  submitMove(move: Omit<MoveRequest, "seq">): void {
    if (this.isSettled) this.session.enqueueEntry({ kind: "move", move: { ...move, seq: this.state.seq } });
  }

  /** Switches to the game `target`. If the server rejects it, the current game stays open. */
  openGame(target: GameTarget): void {
    this.nextSession?.closeSession();
    this.nextSession = new GameSession(target, this.environment);
  }

  /** Offers or accepts a rematch, or opens it if it is already agreed. */
  requestRematch(): void {
    const id = this.latestState.rematch?.game;
    if (id) this.openGame({ id });
    else this.session.enqueueEntry({ kind: "rematch" });
  }

  private resolveNextSession(): void {
    const next = this.nextSession;
    const apiError = next?.fatalError ?? next?.transientError;
    if (!next || !(next.timeline || apiError)) return;
    runAction(() => {
      this.nextSession = undefined;
      if (apiError) {
        next.closeSession();
        this.environment.showNotice(joinSentences(formatText("page.game.not_started"), describeAPIError(apiError)));
      } else {
        this.session.closeSession();
        this.session = next;
      }
    });
  }

  /** Saves the tokens of an agreed rematch, and opens it if it is agreed while this session is displayed. */
  private followRematch(): () => void {
    const { session } = this;
    const wasAgreed = this.latestState.rematch?.game !== undefined;
    return watchValue(
      () => session.timeline && getLatestState(session.timeline).rematch?.game,
      (rematch) => {
        if (!rematch) return;
        if (session.seats.length > 0) copyTokensToRematch({ id: this.game.id, rematch });
        if (!wasAgreed && !this.nextSession) this.openGame({ id: rematch });
      },
    );
  }
}
