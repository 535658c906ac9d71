// Builders of server messages, with only the fields that the game page's store reads.
import type { GameState, PlayedMove, WelcomeMessage } from "../api-types";

export function buildState(seq: number, fields: Partial<GameState> = {}): GameState {
  const prompt = { choices: [], call: "required", nominate: "none" };
  const players = [{ name: "A" }, { name: "B" }];
  const defaults = { id: "g", saved: true, rack: 1, turn: 0, winner: null, match_winner: null, players, prompt };
  return { ...defaults, seq, ...fields } as GameState;
}

export function buildShot(seq: number, fields: Partial<GameState> = {}): PlayedMove {
  return { seat: 0, move: {}, shot: { track: { duration: seq } }, state: buildState(seq, fields) } as PlayedMove;
}

export function buildFoul(seq: number): PlayedMove {
  return buildShot(seq, { ruling: { player: 0, foul: true, reason: "Foul." } });
}

export function buildWelcome(state: GameState, fields: Partial<WelcomeMessage> = {}): WelcomeMessage {
  const presence = { online: [true, true], watchers: 0 };
  return { game: { id: state.id }, seats: [0, 1], state, chat: [], presence, ...fields } as WelcomeMessage;
}
