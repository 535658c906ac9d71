import { language } from "./text";

/** An open two-way stream of JSON text. */
export interface Channel {
  /** Returns false if the channel is not open. */
  send(text: string): boolean;
  /** Closes the channel without calling its listener. */
  close(): void;
}

export interface ChannelListener {
  onOpen(): void;
  onMessage(text: string): void;
  /** `reason` is the server's close reason, or "" if it sent none. */
  onClose(reason: string): void;
}

/** The client's only interface to the service. Paths are those of the HTTP API. */
export interface Transport {
  fetch(path: string, init: RequestInit): Promise<Response>;
  openChannel(path: string, listener: ChannelListener): Channel;
}

/** Connects to the page's origin over HTTP and WebSocket. */
export const transport: Transport = {
  fetch(path, init) {
    const headers = new Headers(init.headers);
    headers.set("Accept-Language", language);
    return fetch(path, { ...init, headers });
  },

  openChannel(path, listener) {
    // A WebSocket cannot set Accept-Language, and would send the browser's.
    const url = path + (path.includes("?") ? "&" : "?") + new URLSearchParams({ lang: language });
    const socket = new WebSocket(location.origin.replace(/^http/, "ws") + url);
    socket.onopen = () => listener.onOpen();
    socket.onmessage = ({ data }) => listener.onMessage(data);
    socket.onclose = ({ reason }) => listener.onClose(reason);
    return {
      send(text) {
        if (socket.readyState !== WebSocket.OPEN) return false;
        socket.send(text);
        return true;
      },
      close() {
        socket.onopen = socket.onmessage = socket.onclose = null;
        socket.close();
      },
    };
  },
};
