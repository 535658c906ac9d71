import { computed, effect, signal } from "@preact/signals-core";
import type { GameState } from "../../../api-types";
import { fetchJSON } from "../../../shell/api";
import { createElement, setText } from "../../../shell/dom";
import { watchChanges } from "../../../shell/reactive";
import { announceMessage } from "../../../shell/shell";
import { formatText } from "../../../shell/text";
import { playImpact } from "../../../sound";
import type { GamePage } from "../page";
import type { GameStore } from "../store/game-store";
import { describeClockPause } from "../text";

/** The seconds left at which the clock turns red (`visual`), and from which it ticks for the player to move (`audible`). */
const warningSeconds = { visual: 10, audible: 5 };

/** Seconds of the player's clock that playback of the opponent's shot (in slow motion, say) may use before it is skipped. */
const maxPlaybackOverrunSeconds = 1;

/** The interval at which a seated player's page fetches the server's remaining time. */
const syncIntervalMs = 10_000;

/** Counts down to the server's deadline, independently of playback and of the connection. Only the server enforces it. */
export function mountClock({ store, controller, slots }: GamePage): void {
  const clock = createElement("div", { class: "clock", role: "timer", "aria-label": formatText("page.game.clock") });
  slots.middle.append(clock);
  keepClockInSync(store);
  const tickCount = signal(0);
  /** Exceeds settings.clock until the last shot's full-speed playback would have ended. Null while the clock is stopped. */
  const secondsLeft = computed(() => {
    void tickCount.value;
    const { clockDeadline } = store.session;
    return clockDeadline === null ? null : Math.max(Math.ceil((clockDeadline - performance.now()) / 1000), 0);
  });
  effect(() => {
    void tickCount.value;
    const remainingMs = (store.session.clockDeadline ?? 0) - performance.now();
    if (remainingMs <= 0) return undefined;
    const timer = setTimeout(() => tickCount.value++, (remainingMs % 1000) + 5);
    return () => clearTimeout(timer);
  });

  const isTimeLow = () =>
    (secondsLeft.value ?? Infinity) <= Math.min(warningSeconds.visual, store.game.settings.clock / 3);
  effect(() => {
    const limitSeconds = store.game.settings.clock;
    const seconds = Math.min(secondsLeft.value ?? limitSeconds, limitSeconds);
    clock.hidden = limitSeconds === 0 || !store.rackKey;
    clock.title = describeClockPause(store);
    setText(clock, String(seconds));
    clock.style.setProperty("--left", String(seconds / limitSeconds));
    clock.classList.toggle("stopped", secondsLeft.value === null);
    clock.classList.toggle("late", isTimeLow());
  });

  const isOwnClockRunning = () => store.controlsSeat(store.latestState.turn) && secondsLeft.value !== null;
  watchChanges(
    () => secondsLeft.value,
    (seconds) => seconds !== null && isOwnClockRunning() && !store.pendingMove && playClockWarning(seconds),
  );
  // Playback must not use up the time in which the player could shoot.
  const isOverrun = () => (secondsLeft.value ?? Infinity) <= store.game.settings.clock - maxPlaybackOverrunSeconds;
  effect(() => {
    const { animatingMove, session } = store;
    if (animatingMove && isOwnClockRunning() && isOverrun()) session.finishMove(animatingMove.state.seq);
  });
  watchChanges(
    () => isOwnClockRunning() && isTimeLow(),
    (isUrgent) => isUrgent && controller.playback.skipToEnd(),
  );
}

/** Polls the remaining time, because a message that was queued in a frozen or busy tab overstates it. */
function keepClockInSync(store: GameStore): void {
  const syncClock = () => {
    const { session, game, rackKey, isOnline, latestState } = store;
    if (document.hidden || !isOnline || !rackKey || !latestState.saved || game.settings.clock === 0) return;
    fetchJSON<GameState>(`/api/games/${game.id}`).then(
      (state) => state.clock_ms !== undefined && session.syncClock(state),
      () => {}, // The socket reports a lost connection.
    );
  };
  document.addEventListener("visibilitychange", syncClock);
  setInterval(() => store.seats.length > 0 && store.session.clockDeadline !== null && syncClock(), syncIntervalMs);
}

function playClockWarning(seconds: number): void {
  if (seconds === warningSeconds.visual) announceMessage(formatText("page.game.seconds_left", { count: seconds }));
  if (seconds > 0 && seconds <= warningSeconds.audible) playImpact("ball", 0.5);
}
