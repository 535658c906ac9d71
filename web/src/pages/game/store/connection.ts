import type { APIError, ClientMessage, ServerMessage } from "../../../api-types";
import type { Channel, Transport } from "../../../shell/transport";

/** In milliseconds. */
const timing = { minRetryDelay: 250, maxRetryDelay: 5000, pingInterval: 20_000, responseTimeout: 6000 };

interface ConnectionListener {
  /** Called each time the channel opens, including after a reconnection. */
  onOpen(): void;
  /** Receives every message except pongs and the errors that `sendRequest` returns. */
  onMessage(message: ServerMessage): void;
  onLost(): void;
}

interface PendingRequest {
  message: ClientMessage;
  apiError?: APIError;
  resolve(apiError: APIError | undefined): void;
  reject(error: Error): void;
}

/** The game's channel, which reconnects with exponential backoff after a network failure, device sleep or server restart. */
export class GameConnection {
  private channel: Channel | null = null;
  private failureCount = 0;
  private retryTimer = 0;
  private responseTimer = 0;
  private pingTimer = 0;
  private readonly pendingRequests: PendingRequest[] = [];

  constructor(
    private readonly transport: Transport,
    private readonly listener: ConnectionListener,
  ) {}

  /** Opens a new channel, closing any existing one. */
  openChannel(): void {
    this.closeChannel();
    this.channel = this.transport.openChannel("/api/socket", {
      onOpen: () => this.listener.onOpen(),
      onMessage: (text) => this.handleMessage(JSON.parse(text)),
      onClose: () => this.scheduleRetry(),
    });
    this.startResponseTimer();
    this.pingTimer = setInterval(() => this.checkLiveness(), timing.pingInterval);
  }

  closeChannel(): void {
    clearTimeout(this.retryTimer);
    clearTimeout(this.responseTimer);
    clearInterval(this.pingTimer);
    this.retryTimer = this.responseTimer = 0;
    this.channel?.close();
    this.channel = null;
    for (const { reject } of this.pendingRequests.splice(0)) reject(new Error("connection lost"));
  }

  /** Reconnects immediately if a retry is scheduled, and otherwise pings the server. */
  checkLiveness(): void {
    if (this.retryTimer) this.openChannel();
    else this.sendRequest({}).catch(() => {});
  }

  /** Returns false if the channel is not open. */
  sendMessage(message: ClientMessage): boolean {
    return this.channel?.send(JSON.stringify(message)) ?? false;
  }

  /**
   * Sends `message` and resolves once the server has handled it, to the API error if there was one. The server handles messages in order,
   * so the pong of a following ping is the acknowledgement. Rejects if the channel closes first.
   */
  sendRequest(message: ClientMessage): Promise<APIError | undefined> {
    return new Promise((resolve, reject) => {
      if (Object.keys(message).length > 0) this.sendMessage(message);
      if (!this.sendMessage({ ping: true })) return reject(new Error("not connected"));
      this.pendingRequests.push({ message, resolve, reject });
      this.startResponseTimer();
    });
  }

  /** Schedules a reconnection unless a message arrives in time. A half-open socket would otherwise go undetected for minutes. */
  startResponseTimer(): void {
    if (!this.channel) return;
    this.responseTimer ||= setTimeout(() => this.scheduleRetry(), timing.responseTimeout * (1 + this.failureCount));
  }

  private handleMessage(message: ServerMessage): void {
    const { welcome, pong, refused } = message;
    const [oldestRequest] = this.pendingRequests;
    clearTimeout(this.responseTimer);
    this.responseTimer = 0;
    if (welcome) this.failureCount = 0;
    if (pong) this.pendingRequests.shift()?.resolve(oldestRequest?.apiError);
    else if (oldestRequest && refused?.request && refused.request in oldestRequest.message)
      oldestRequest.apiError = refused;
    else this.listener.onMessage(message);
    if (this.pendingRequests.length > 0) this.startResponseTimer();
  }

  private scheduleRetry(): void {
    this.closeChannel();
    // Jitter keeps the clients of a restarted server from reconnecting simultaneously.
    const delay = Math.min(timing.minRetryDelay * 2 ** this.failureCount, timing.maxRetryDelay);
    this.failureCount = Math.min(this.failureCount + 1, 5);
    this.retryTimer = setTimeout(() => this.openChannel(), delay * (0.5 + Math.random() / 2));
    this.listener.onLost();
  }
}
