import type { ClientMessage, ServerMessage } from "../api-types";
import type { ChannelListener, Transport } from "../shell/transport";

/** The server's end of a game's channel, driven by a test. */
export class FakeChannel {
  readonly receivedMessages: ClientMessage[] = [];
  isOpen = true;

  constructor(private readonly listener: ChannelListener) {}

  acceptConnection(): void {
    this.listener.onOpen();
  }

  sendMessages(...messages: ServerMessage[]): void {
    for (const message of messages) this.listener.onMessage(JSON.stringify(message));
  }

  dropConnection(): void {
    this.isOpen = false;
    this.listener.onClose("");
  }
}

export class FakeTransport implements Transport {
  readonly channels: FakeChannel[] = [];

  /** The channel that was opened last. */
  get channel(): FakeChannel {
    const channel = this.channels.at(-1);
    if (!channel) throw new Error("no channel has been opened");
    return channel;
  }

  fetch(path: string): Promise<Response> {
    return Promise.reject(new Error(`unexpected request for ${path}`));
  }

  openChannel(_: string, listener: ChannelListener) {
    const channel = new FakeChannel(listener);
    this.channels.push(channel);
    return {
      send: (text: string) => channel.isOpen && channel.receivedMessages.push(JSON.parse(text)) > 0,
      close: () => {
        channel.isOpen = false;
      },
    };
  }
}
