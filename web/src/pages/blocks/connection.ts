import type { BlocksFrameMessage, BlocksInputMessage, BlocksStartMessage } from "../../api-types";
import { formatSentence, formatText } from "../../shell/text";
import { type Channel, transport } from "../../shell/transport";
import { clamp } from "../../table/vec";

/** Playback lags the newest frame by this much, so that there is always a later frame to interpolate towards. */
const targetLagTicks = 1.5;
/** After a burst of frames, playback skips ahead to lag by at most this much. */
const maxLagTicks = 8;
/** The server pauses the game after one second without input from the client. */
const heartbeatIntervalMs = 250;

interface PlaybackSample {
  from: BlocksFrameMessage;
  to: BlocksFrameMessage;
  fraction: number;
  /** The frames reached since the previous sample, whose events are due. */
  reachedFrames: BlocksFrameMessage[];
}

/** The connection for one game. It sends pointer input, and plays the received frames back through a jitter buffer. */
export class BlocksConnection {
  private readonly channel: Channel;
  private readonly heartbeatTimer = setInterval(() => this.sendInput(), heartbeatIntervalMs);
  private readonly bufferedFrames: BlocksFrameMessage[] = [];
  private shownFrame: BlocksFrameMessage | undefined;
  private playhead = 0;
  private sentAt = 0;

  /** `onLost` is called if the channel closes before the last life is lost, other than by closeChannel. */
  constructor(
    start: BlocksStartMessage,
    private input: BlocksInputMessage,
    private readonly tickRate: number,
    onLost: (reason: string) => void,
  ) {
    this.channel = transport.openChannel("/api/blocks/play", {
      onOpen: () => {
        this.channel.send(JSON.stringify(start));
        this.sendInput();
      },
      onMessage: (text) => this.bufferedFrames.push(JSON.parse(text)),
      onClose: (reason) => {
        clearInterval(this.heartbeatTimer);
        if (this.bufferedFrames.at(-1)?.lives !== 0)
          onLost(formatSentence(reason || formatText("page.blocks.connection_lost")));
      },
    });
  }

  /** Sends a change of `paused` immediately, and throttles pointer movement to about the server's tick rate. */
  updateInput(input: BlocksInputMessage): void {
    const hasMoved = input.x !== this.input.x || input.y !== this.input.y;
    const isSendDue = performance.now() - this.sentAt > 750 / this.tickRate;
    if (input.paused === this.input.paused && !(hasMoved && isSendDue)) return;
    this.input = input;
    this.sendInput();
  }

  /** Advances the playhead by `seconds`. It converges on targetLagTicks behind the newest frame, which smooths network jitter. */
  advancePlayhead(seconds: number): PlaybackSample | undefined {
    const newestFrame = this.bufferedFrames.at(-1) ?? this.shownFrame;
    if (!newestFrame) return undefined;
    this.playhead += seconds * this.tickRate;
    if (newestFrame.lives > 0)
      this.playhead += (newestFrame.tick - targetLagTicks - this.playhead) * Math.min(4 * seconds, 1);
    const minTick = Math.max(newestFrame.tick - maxLagTicks, this.shownFrame?.tick ?? 0);
    this.playhead = clamp(this.playhead, minTick, newestFrame.tick);

    const reachedCount = this.bufferedFrames.findLastIndex(({ tick }) => tick <= this.playhead) + 1;
    const reachedFrames = this.bufferedFrames.splice(0, reachedCount);
    this.shownFrame = reachedFrames.at(-1) ?? this.shownFrame;
    const from = this.shownFrame;
    return from && { from, to: this.bufferedFrames[0] ?? from, fraction: this.playhead - from.tick, reachedFrames };
  }

  closeChannel(): void {
    clearInterval(this.heartbeatTimer);
    this.channel.close();
  }

  private sendInput(): void {
    if (this.channel.send(JSON.stringify(this.input))) this.sentAt = performance.now();
  }
}
