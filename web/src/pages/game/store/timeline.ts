// The client's immutable view of one game's moves. Every function is pure.
import type { GameInfo, GameState, PlayedMove, WelcomeMessage } from "../../../api-types";

export interface Timeline {
  readonly game: GameInfo;
  /** The displayed state. It advances only when a shot's animation has ended, so that the result is not revealed early. */
  readonly state: GameState;
  /** The moves after `state`, in order. The first is being animated. */
  readonly queue: readonly PlayedMove[];
  /** Up to `state`: the last move, the last that was a shot, and the rack's last foul. */
  readonly lastMove?: PlayedMove;
  readonly lastShot?: PlayedMove;
  readonly lastFoul?: PlayedMove;
}

type Snapshot = Pick<WelcomeMessage, "game" | "state" | "last" | "last_shot" | "last_foul">;

/** Returns the newest received state, which can be ahead of the displayed one. */
export function getLatestState({ queue, state }: Timeline): GameState {
  return queue.at(-1)?.state ?? state;
}

export function isRackOver({ winner, closed }: GameState): boolean {
  return winner !== null || Boolean(closed);
}

export function hasOpenSeat({ players, match_winner: winner, closed }: GameState): boolean {
  return winner === null && !closed && players.some(({ open }) => open);
}

/** Continues `timeline` if the snapshot is of the same game and at most one move later, and otherwise replaces it. */
export function applySnapshot(timeline: Timeline | undefined, snapshot: Snapshot): Timeline {
  const { game, state, last } = snapshot;
  if (timeline?.game.id === game.id) {
    const missedCount = state.seq - getLatestState(timeline).seq;
    if (missedCount === 0) return applyState(timeline, state);
    if (missedCount === 1 && last) return applyMove(timeline, { ...last, state });
  }
  const earlier = { game, state, queue: [], lastShot: snapshot.last_shot, lastFoul: snapshot.last_foul };
  return last ? recordMove(earlier, { ...last, state }) : earlier;
}

/** Applies a change that is not a move, such as a rename. It is ignored unless `state.seq` is the latest seq. */
export function applyState(timeline: Timeline, state: GameState): Timeline {
  if (state.id !== timeline.game.id || state.seq !== getLatestState(timeline).seq) return timeline;
  const { queue } = timeline;
  const newest = queue.at(-1);
  return newest ? { ...timeline, queue: queue.with(-1, { ...newest, state }) } : { ...timeline, state };
}

/** Queues `played` for display. A duplicate is ignored. */
export function applyMove(timeline: Timeline, played: PlayedMove): Timeline {
  if (played.state.id !== timeline.game.id || played.state.seq <= getLatestState(timeline).seq) return timeline;
  return dequeueUnanimated({ ...timeline, queue: [...timeline.queue, played] });
}

/** Displays the result of the queued move that leads to `seq`. It does nothing unless that is the first in the queue. */
export function finishMove(timeline: Timeline, seq: number): Timeline {
  const [first, ...queue] = timeline.queue;
  return first?.state.seq === seq ? dequeueUnanimated(recordMove({ ...timeline, queue }, first)) : timeline;
}

function dequeueUnanimated(timeline: Timeline): Timeline {
  const [first] = timeline.queue;
  return first && !first.shot ? finishMove(timeline, first.state.seq) : timeline;
}

function recordMove(timeline: Timeline, played: PlayedMove): Timeline {
  const { state } = played;
  const keepIfSameRack = (earlier?: PlayedMove) => (earlier?.state.rack === state.rack ? earlier : undefined);
  return {
    ...timeline,
    state,
    lastMove: played,
    lastShot: played.shot ? played : keepIfSameRack(timeline.lastShot),
    lastFoul: state.ruling?.foul ? played : keepIfSameRack(timeline.lastFoul),
  };
}
