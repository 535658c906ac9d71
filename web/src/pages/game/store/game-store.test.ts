import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { ErrorCode, ServerMessage, WelcomeMessage } from "../../../api-types";
import { listOutbox } from "../../../live/outbox";
import { deleteTokens, getTokens, listSeatedGames, saveTokens } from "../../../shell/seats";
import { buildShot, buildState, buildWelcome } from "../../../testing/game";
import { FakeTransport } from "../../../testing/transport";
import { GameStore } from "./game-store";
import { GameSession, type GameTarget } from "./session";

const shot = { speed: 1, aim: 0 };
const pong = { pong: true };
const sessions: GameSession[] = [];

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  for (const session of sessions.splice(0)) session.closeSession();
});

function buildErrorMessage(request: string, code: ErrorCode, status = 409): ServerMessage {
  return { refused: { request, code, status, error: "protocol text" } };
}

/** Creates a session on a fake transport, as a page load does. */
function openPage(target: GameTarget = { id: "g" }) {
  const [transport, notices] = [new FakeTransport(), [] as string[]];
  const environment = { transport, showNotice: (text: string) => notices.push(text), announceMessage() {} };
  const session = new GameSession(target, environment);
  sessions.push(session);
  const sendFromServer = async (...messages: ServerMessage[]) => {
    transport.channel.sendMessages(...messages);
    await vi.advanceTimersByTimeAsync(0);
  };
  const acceptConnection = (...messages: ServerMessage[]) => {
    transport.channel.acceptConnection();
    return sendFromServer(...messages);
  };
  const listMoves = () => transport.channel.receivedMessages.flatMap(({ move }) => move ?? []);
  return { transport, notices, environment, session, reply: sendFromServer, accept: acceptConnection, listMoves };
}

async function openGame(welcome: WelcomeMessage = buildWelcome(buildState(3)), target?: GameTarget) {
  const page = openPage(target);
  await page.accept({ welcome });
  return { ...page, store: new GameStore(page.session, page.environment) };
}

test("submitMove keeps an offline move in the outbox across a reload, until it is acknowledged", async () => {
  const firstPage = await openGame();
  firstPage.transport.channel.dropConnection();
  firstPage.store.submitMove({ shot });
  firstPage.session.closeSession();

  const { store, listMoves, reply, notices } = await openGame();
  expect([listMoves(), store.canShoot]).toEqual([[{ seq: 3, shot }], false]);
  await reply({ played: buildShot(4) }, pong);
  expect([listOutbox("g"), notices]).toEqual([[], []]);
});

test("submitMove reports move.too_late with the player-facing message", async () => {
  const { store, reply, notices } = await openGame();
  store.submitMove({ shot });
  await reply({ played: { ...buildShot(4), shot: undefined } }, buildErrorMessage("move", "move.too_late"), pong);
  expect(notices).toEqual(["Your shot did not count: it came too late, after the shot clock ran out."]);
  expect(store.canShoot).toBe(true);
});

test("submitMove retries while the database is unavailable", async () => {
  const { store, reply, listMoves } = await openGame();
  store.submitMove({ shot });
  await reply(buildErrorMessage("move", "unavailable", 503), pong);
  await vi.advanceTimersByTimeAsync(2000);
  expect(listMoves()).toHaveLength(2);
});

test("enqueueEntry resends a concession with a stale seq within the same rack", async () => {
  const { session, reply, listMoves, notices } = await openGame();
  session.enqueueEntry({ kind: "concede", rack: 1, seat: 1 });
  await reply();
  await reply({ played: buildShot(4) }, buildErrorMessage("move", "move.stale_seq"), pong);
  expect([listMoves().at(-1), notices]).toEqual([{ seq: 4, seat: 1, concede: true }, []]);
});

test("enqueueEntry never applies a concession to a later rack", async () => {
  const firstPage = await openGame();
  firstPage.transport.channel.dropConnection();
  firstPage.session.enqueueEntry({ kind: "concede", rack: 1, seat: 0 });
  firstPage.session.closeSession();
  const { listMoves, notices } = await openGame(buildWelcome(buildState(9, { rack: 2 })));
  expect([listMoves(), notices]).toEqual([[], ["Your concession did not count: the rack was already over."]]);
});

test.each([
  ["was accepted", [{ state: buildState(5, { rack: 2 }) }], []],
  [
    "was rejected",
    [buildErrorMessage("move", "move.stale_seq")],
    ["Your concession did not count: the rack was already over."],
  ],
])("enqueueEntry resends an unacknowledged concession that %s", async (_, responses, expectedNotices) => {
  const firstPage = await openGame();
  firstPage.session.enqueueEntry({ kind: "concede", rack: 1, seat: 0 });
  await firstPage.reply();
  firstPage.session.closeSession();
  const { listMoves, reply, notices } = await openGame(buildWelcome(buildState(5, { rack: 2 })));
  await reply(...responses, pong);
  expect([listMoves(), notices, listOutbox("g")]).toEqual([[{ seq: 3, seat: 0, concede: true }], expectedNotices, []]);
});

test("GameSession reports a seat revoked while the page was closed, and unlists the game", async () => {
  saveTokens("g", ["a"]);
  const { notices } = await openGame(buildWelcome(buildState(0), { seats: [] }));
  expect([notices.length, listSeatedGames(), getTokens("g")]).toEqual([1, [], ["a"]]);
});

test("GameSession reports the unsent break of a lost draft, and recreates the draft", async () => {
  const setup = { game: "9ball" } as const;
  const firstPage = await openGame(buildWelcome(buildState(0, { saved: false }), { tokens: ["a", "b"] }), { setup });
  firstPage.transport.channel.dropConnection();
  firstPage.store.submitMove({ shot });
  firstPage.session.closeSession();

  const { accept, transport, notices } = openPage(firstPage.session.target);
  await accept(buildErrorMessage("hello", "game.not_found", 404));
  await accept();
  expect(transport.channels.map(({ receivedMessages: received }) => received[0]?.hello)).toEqual([
    { game: "g", tokens: ["a", "b"] },
    { new: setup },
  ]);
  expect(notices[0]).toMatch(/^Your shot did not count/);
  expect(listSeatedGames()).toEqual([]);
});

test("declarations persist across a rejected move, and reset with the next state", async () => {
  const { store, reply, session } = await openGame();
  store.declarations.setChoice("ball", "3");
  store.submitMove({ shot });
  await reply(buildErrorMessage("move", "invalid", 422), pong);
  expect(store.declarations.ball).toBe("3");
  await reply({ played: buildShot(4) });
  session.finishMove(4);
  expect(store.declarations.ball).toBeUndefined();
});

test("openGame keeps the current game if the server rejects the new one", async () => {
  const { store, accept, session, notices } = await openGame();
  store.openGame({ setup: {} });
  expect(store.canShoot).toBe(false);
  await accept(buildErrorMessage("hello", "rate_limited", 429));
  expect([store.session, store.canShoot, notices.length]).toEqual([session, true, 1]);
});

test("followRematch opens an agreed rematch with the same tokens", async () => {
  saveTokens("g", ["a"]);
  const { store, reply, accept, transport } = await openGame();
  await reply({ state: buildState(3, { rematch: { offers: [true, true], game: "r" } }) });
  await accept({ welcome: buildWelcome(buildState(0, { id: "r" })) });
  sessions.push(store.session);
  expect([store.game.id, transport.channel.receivedMessages[0]]).toEqual([
    "r",
    { hello: { game: "r", tokens: ["a"] } },
  ]);
});

test("GameSession reconnects without tokens that another tab deleted, and does not restore them", async () => {
  saveTokens("g", ["a"]);
  const { accept, transport } = await openGame();
  deleteTokens("g");
  await accept({ welcome: buildWelcome(buildState(3), { seats: [] }) });
  expect([transport.channel.receivedMessages[0], getTokens("g")]).toEqual([{ hello: { game: "g", tokens: [] } }, []]);
});
