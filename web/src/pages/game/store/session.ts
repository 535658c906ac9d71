import { batch } from "@preact/signals-core";
import type {
  AimMessage,
  AimRelayMessage,
  APIError,
  ChatMessage,
  ClientMessage,
  CreateGameRequest,
  GameState,
  PresenceMessage,
  PreviewMessage,
  ServerMessage,
  WelcomeMessage,
} from "../../../api-types";
import { addToOutbox, clearOutbox, listOutbox, type OutboxEntry } from "../../../live/outbox";
import { makeReactive, watchChanges } from "../../../shell/reactive";
import { deleteTokens, getTokens, markOpened, markSeated, saveTokens } from "../../../shell/seats";
import { formatText } from "../../../shell/text";
import type { Transport } from "../../../shell/transport";
import { describeAPIError, describeRejectedEntries, type ErrorCause } from "./api-errors";
import { GameConnection } from "./connection";
import { startOutboxSender } from "./outbox-sender";
import { applyMove, applySnapshot, applyState, finishMove, getLatestState, type Timeline } from "./timeline";

/**
 * Identifies the game to open, and is stored in history.state. A stored game has only `id`. A draft, which the server stores at its first
 * move, has `setup`, and also `id` once the server has assigned one.
 */
export interface GameTarget {
  id?: string;
  setup?: CreateGameRequest;
}

/** The dependencies that the page injects into a session. */
export interface SessionEnvironment {
  transport: Transport;
  /** Shows a toast. */
  showNotice(text: string): void;
  /** Sends `text` to screen readers. */
  announceMessage(text: string): void;
}

/** The connection to one game, with the state received from the server as signals. Each game has its own session. */
export class GameSession {
  /** Undefined until the first welcome message. */
  timeline: Timeline | undefined = undefined;
  seats: readonly (0 | 1)[] = [];
  chat: readonly ChatMessage[] = [];
  presence: PresenceMessage = { online: [false, false], watchers: 0 };
  relayedAim: AimRelayMessage | undefined = undefined;
  /** The shot clock's deadline for the latest state, as a performance.now() value. Null while the clock is stopped. */
  clockDeadline: number | null = null;
  status: "connecting" | "online" | "offline" = "connecting";
  /** The transient error that currently blocks the connection or the outbox. */
  transientError: APIError | undefined = undefined;
  /** The permanent error with which the server rejected the hello message. The session is then closed. */
  fatalError: APIError | undefined = undefined;
  /** True if this session created the game. */
  isCreator = false;

  private readonly connection: GameConnection;
  private readonly disposers: (() => void)[];
  /** A draft's tokens, until they are saved. */
  private draftTokens: string[] = [];
  /** The tokens that authenticate the open channel, joined by commas. */
  private channelTokens = "";
  private pendingPreview: { id: number; resolve(preview: PreviewMessage): void; reject(): void } | null = null;
  private previewCount = 0;

  constructor(
    public target: GameTarget,
    private readonly environment: SessionEnvironment,
  ) {
    makeReactive(this, "draftTokens", "channelTokens", "pendingPreview", "previewCount");
    this.connection = new GameConnection(environment.transport, {
      onOpen: () => this.sendHello(),
      onMessage: (message) => batch(() => this.handleMessage(message)),
      onLost: () => this.markDisconnected("offline"),
    });
    this.disposers = [
      startOutboxSender({
        getTimeline: () => (this.status === "online" && this.seats.length > 0 ? this.timeline : undefined),
        sendRequest: (message) => this.sendRequest(message),
        setTransientError: (apiError) => {
          this.transientError = apiError;
        },
        showNotice: environment.showNotice,
      }),
      // Another tab may add or delete this game's tokens.
      watchChanges(
        () => String(getTokens(this.target.id ?? "")),
        (tokens) => !this.target.setup && tokens !== this.channelTokens && this.reopenConnection(),
      ),
    ];
    if (target.id) markOpened(target.id);
    this.connection.openChannel();
  }

  closeSession(): void {
    for (const dispose of this.disposers) dispose();
    this.suspendConnection();
  }

  /** Disconnects until `reopenConnection` is called. */
  suspendConnection(): void {
    this.connection.closeChannel();
    this.markDisconnected("connecting");
  }

  reopenConnection(): void {
    if (this.fatalError) return;
    this.markDisconnected("connecting");
    this.connection.openChannel();
  }

  checkConnection(): void {
    if (this.status !== "connecting" && !this.fatalError) this.connection.checkLiveness();
  }

  /** Sends `message` without acknowledgement or retry. */
  sendMessage(message: ClientMessage): void {
    if (this.status === "online") this.connection.sendMessage(message);
  }

  /** See GameConnection.sendRequest. */
  sendRequest(message: ClientMessage): Promise<APIError | undefined> {
    return this.status === "online" ? this.connection.sendRequest(message) : Promise.reject(new Error("not connected"));
  }

  /** Adds `entry` to the outbox, which persists across reconnections and reloads. */
  enqueueEntry(entry: OutboxEntry): void {
    const id = this.timeline?.game.id;
    if (!id) return;
    // The server may store a draft's first move even if the response is lost.
    this.saveDraftTokens(id);
    addToOutbox(id, entry);
  }

  requestPreview(aim: Omit<AimMessage, "id">): Promise<PreviewMessage> {
    const id = ++this.previewCount;
    return new Promise((resolve, reject) => {
      if (this.status !== "online" || !this.connection.sendMessage({ aim: { ...aim, id } })) return reject();
      this.pendingPreview = { id, resolve, reject };
      this.connection.startResponseTimer();
    });
  }

  /** Displays the result of the shot that leads to `seq`. */
  finishMove(seq: number): void {
    this.timeline &&= finishMove(this.timeline, seq);
  }

  /** Sets `clockDeadline` from a state that has just been received, unless a later move is known. */
  syncClock({ id, seq, clock_ms: remainingMs }: GameState): void {
    const latest = this.timeline && getLatestState(this.timeline);
    if (latest?.id !== id || latest.seq !== seq) return;
    this.clockDeadline = remainingMs === undefined ? null : performance.now() + remainingMs;
  }

  private sendHello(): void {
    const { id, setup } = this.target;
    const mayBeStored = id !== undefined && (!setup || listOutbox(id).length > 0);
    this.channelTokens = String(getTokens(id ?? ""));
    this.connection.sendMessage({
      hello: mayBeStored ? { game: id, tokens: getTokens(id).slice(-2) } : { new: setup },
    });
  }

  private handleMessage(message: ServerMessage): void {
    const { welcome, played, state, refused, preview, aim, chat, presence, layout } = message;
    if (welcome) this.handleWelcome(welcome);
    if (refused) this.handleError(refused);
    if (played) this.timeline &&= applyMove(this.timeline, played);
    if (state) this.timeline &&= applyState(this.timeline, state);
    const newestState = welcome?.state ?? played?.state ?? state;
    if (newestState) this.handleState(newestState);
    if (preview && preview.id === this.pendingPreview?.id) this.pendingPreview.resolve(preview);
    if (aim) this.relayedAim = aim;
    if (chat) this.chat = [...this.chat, chat];
    if (presence) this.presence = presence;
    if (layout) this.environment.announceMessage(layout);
  }

  private handleWelcome(welcome: WelcomeMessage): void {
    const { id } = welcome.game;
    if (id !== this.timeline?.game.id) this.relayedAim = undefined;
    this.timeline = applySnapshot(this.timeline, welcome);
    this.seats = welcome.seats.filter((seat) => seat !== null);
    this.chat = welcome.chat;
    this.presence = welcome.presence;
    this.status = "online";
    this.transientError = undefined;
    if (this.target.id !== id) this.target = { ...this.target, id };
    if (welcome.tokens) {
      this.draftTokens = [...welcome.tokens, welcome.owner_token].filter((token) => typeof token === "string");
      this.channelTokens = String(this.draftTokens);
      this.isCreator = true;
    }
    if (this.seats.length > 0) markSeated(id, true);
    else this.handleMissingSeat(welcome.state);
  }

  /** In a game without human players the token is the owner token, which never has a seat. */
  private handleMissingSeat({ id, players }: GameState): void {
    const hasHumanPlayer = players.some(({ bot, open }) => !bot && !open);
    if (hasHumanPlayer && this.channelTokens && markSeated(id, false)) {
      this.environment.showNotice(formatText("page.seat.lost"));
    }
    this.discardOutbox(id, { code: "seat.not_held", error: "" });
  }

  private handleState(state: GameState): void {
    const { id, saved } = state;
    this.syncClock(state);
    if (!saved || !this.target.setup) return;
    this.saveDraftTokens(id);
    this.target = { id };
  }

  private handleError(apiError: APIError): void {
    if (apiError.request === "aim") this.pendingPreview?.reject();
    else if (this.status === "online" && apiError.request !== "hello")
      this.environment.showNotice(describeAPIError(apiError));
    // After a 429 or 5xx the server closes this channel, and a reconnection may succeed.
    else if (apiError.status === 429 || apiError.status >= 500) this.transientError = apiError;
    else this.handleRejectedHello(apiError);
  }

  private handleRejectedHello(apiError: APIError): void {
    const { id, setup } = this.target;
    if (id && setup && apiError.code === "game.not_found") {
      this.discardOutbox(id, { error: formatText("page.outbox.draft_lost") });
      deleteTokens(id);
      this.target = { setup };
      this.reopenConnection();
    } else {
      this.closeSession();
      this.fatalError = apiError;
    }
  }

  private discardOutbox(id: string, cause: ErrorCause): void {
    const entries = clearOutbox(id);
    if (entries.length > 0) this.environment.showNotice(describeRejectedEntries(entries, cause));
  }

  private saveDraftTokens(id: string): void {
    if (this.draftTokens.length > 0) saveTokens(id, this.draftTokens.splice(0));
  }

  private markDisconnected(status: "connecting" | "offline"): void {
    this.status = status;
    this.pendingPreview?.reject();
    this.pendingPreview = null;
  }
}
