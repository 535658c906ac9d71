import { signal } from "@preact/signals-core";
import type { PlayedMove, ReplayResponse, ReviewedShot, ReviewedStroke, ReviewIntent } from "../../api-types";
import { runAction, watchChanges } from "../../shell/reactive";
import { sampleBallMotion } from "../../table/track";
import { ReplayController } from "../replay/replay-controller";
import { ReviewCache } from "./review-cache";

/** How long the final frame of a demonstration stays displayed. */
const demonstrationHoldMs = 900;

/** The strokes of a review, with the colour of each one's path. */
export const roleColours = { played: "#ffffff", corrected: "#9be8ff", better: "#ffcf70" };

export type StrokeRole = keyof typeof roleColours;

/** A replay with the coach's reviews, which can also animate the coach's alternative strokes. */
export class ReviewController extends ReplayController {
  readonly reviewCache: ReviewCache;
  private readonly shownRole = signal<StrokeRole>("played");
  /** Incremented by each showStroke call, so that a demonstration can detect that it has been superseded. */
  private showCount = 0;

  constructor(recordedGame: ReplayResponse, index: number) {
    super(recordedGame);
    this.showMove(index);
    this.reviewCache = new ReviewCache(this.game.id, () => {
      const { shotSeqs } = this;
      return [...shotSeqs.filter((seq) => seq >= this.moveIndex), ...shotSeqs.filter((seq) => seq < this.moveIndex)];
    });
    // An alternative stroke belongs to one review, so a new review resets the role.
    watchChanges(
      () => this.review,
      () => this.role !== "played" && this.goToMove(this.moveIndex),
    );
  }

  /** The role of the displayed stroke. */
  get role(): StrokeRole {
    return this.shownRole.value;
  }

  get review(): ReviewedShot | undefined {
    return this.reviewCache.getReview(this.moveIndex);
  }

  /** The player's override, or else the intent that the coach reviewed. */
  get intent(): ReviewIntent | undefined {
    return this.reviewCache.getIntentOverride(this.moveIndex) ?? this.review?.intent;
  }

  /** The stroke drawn beside the played one: the selected one, or else the one that corrects the primary fault. */
  get comparedRole(): Exclude<StrokeRole, "played"> {
    const { role, review } = this;
    if (role !== "played") return role;
    const [primaryFault] = review?.faults ?? [];
    return review?.corrected && !(primaryFault?.fault === "choice" && review.better) ? "corrected" : "better";
  }

  /** The seqs of the displayed rack's moves that are shots. */
  get shotSeqs(): number[] {
    const { rack } = this.stateBefore;
    return this.moves.flatMap(({ shot, state }, seq) => (shot && state.rack === rack ? [seq] : []));
  }

  override goToMove(index: number): void {
    this.showStroke(index, "played");
  }

  /** Animates the review's stroke for `role`, and then returns to its start. */
  async demonstrateStroke(role: StrokeRole): Promise<void> {
    const { moveIndex } = this;
    const stroke = this.review?.[role];
    const played = this.moves[moveIndex];
    if (!stroke || !played) return;
    const substituteMove = role === "played" ? undefined : this.buildAlternativeMove(played, stroke);
    this.isAutoplaying = false;
    this.showStroke(moveIndex, role, substituteMove);
    const { showCount } = this;
    await this.tableController.playback.playFrom();
    await new Promise((resolve) => setTimeout(resolve, demonstrationHoldMs));
    if (showCount === this.showCount && this.phase === "after" && !this.isAutoplaying)
      this.showMove(moveIndex, substituteMove);
  }

  private showStroke(index: number, role: StrokeRole, substituteMove?: PlayedMove): void {
    this.showCount++;
    runAction(() => {
      this.shownRole.value = role;
      this.showMove(index, substituteMove);
    });
  }

  /** An alternative stroke has no ruling, so its state differs from `stateBefore` only in the balls. */
  private buildAlternativeMove(played: PlayedMove, { shot, place, track }: ReviewedStroke): PlayedMove {
    const balls = track.paths.flatMap((path) => {
      const motion = path.end ? undefined : sampleBallMotion(path, track.duration, track.duration, this.game.table);
      return motion ? [{ id: path.ball, state: "rest", x: motion.position.x, y: motion.position.y }] : [];
    });
    return { ...played, move: { place }, shot: { stroke: shot, track }, state: { ...this.stateBefore, balls } };
  }
}
