import "./scoreboard.css";
import { effect } from "@preact/signals-core";
import type { GameInfo, GameState } from "../../../api-types";
import {
  type Child,
  createDiv,
  createElement,
  createSpan,
  renderChildren,
  renderText,
  setText,
} from "../../../shell/dom";
import { formatTerm, formatText } from "../../../shell/text";
import { createGroup, setLabel } from "../../../shell/widgets";
import { createBallChip } from "../../../table/ball-chip";
import { formatBallName } from "../../../table/names";
import { getBallStyle } from "../../../table/palette";
import type { DisplayedGame } from "../displayed-game";

/** Elements that the page inserts between the two players (`middle`) and after each name (`seats`). */
interface ScoreboardSlots {
  readonly middle?: HTMLElement;
  readonly seats?: readonly HTMLElement[];
}

/** Creates the scoreboard: both players, the current turn, the balls on and the score. */
export function createScoreboard(view: DisplayedGame, slots: ScoreboardSlots = {}): HTMLElement {
  const raceElement = renderChildren(createDiv("race"), () => {
    const { race } = view.game.settings;
    const caption = createElement("span", {}, formatText("page.list.race", { count: race }));
    return race > 1 ? [createElement("b", {}, view.state.racks.join(" – ")), caption] : [];
  });
  const [first, second] = [createPlayerCard(view, 0, slots), createPlayerCard(view, 1, slots)];
  const middle = createDiv("middle", raceElement, slots.middle);
  return createGroup("scoreboard", formatText("page.score.title"), first, middle, second);
}

function createPlayerCard(view: DisplayedGame, seat: 0 | 1, slots: ScoreboardSlots): HTMLElement {
  const name = createElement("span");
  const card = createDiv(
    "player",
    createSpan("name", name, slots.seats?.[seat]),
    renderText(createSpan("detail"), () => describePlayerStatus(view, seat)),
    renderChildren(createSpan("score"), () => renderScore(view, seat)),
  );
  effect(() => {
    const { winner, turn, players, closed } = view.state;
    card.ariaCurrent = String(!closed && (winner ?? turn) === seat);
    name.title = players[seat].open ? formatText("page.list.open_seat") : view.getPlayerName(seat);
    setText(name, name.title);
  });
  return card;
}

function describePlayerStatus({ game: { traits, settings }, state }: DisplayedGame, seat: 0 | 1): string {
  const isAtTable = state.turn === seat;
  if (state.closed) return "";
  if (state.winner !== null) return state.winner === seat ? formatText("page.score.winner") : "";
  if (traits.scoring === "caroms") {
    const striker = isAtTable ? state.prompt.striker : traits.strikers.find((id) => id !== state.prompt.striker);
    const ball = formatTerm("page.score.striker.", striker ?? state.prompt.striker);
    return formatText("page.score.carom_status", { ball, points: settings.points ?? 0 });
  }
  if (traits.scoring === "ball-values") {
    if (isAtTable) return formatText("page.score.break", { run: state.run, remaining: state.remaining });
    const lead = state.score[seat] - state.score[seat ? 0 : 1];
    if (lead === 0) return formatText("page.score.level");
    return formatText(lead > 0 ? "page.score.ahead" : "page.score.behind", { count: Math.abs(lead) });
  }
  if (traits.target_order !== "groups") {
    const params = { targets: state.prompt.on_text, count: state.fouls[seat] };
    if (isAtTable) return formatText(params.count > 0 ? "page.score.on_with_fouls" : "page.score.on", params);
    return params.count > 0 ? formatText("page.score.fouls", params) : "";
  }
  const groupId = state.groups?.[seat];
  if (!groupId) return formatText("page.score.open_table");
  const [group, count] = [formatTerm("page.score.group.", groupId), listGroupBalls(groupId, state, traits).length];
  if (count > 0) return formatText("page.score.group_left", { group, count });
  return formatText("page.score.group_cleared", { group, ball: formatBallName(traits.winning_ball ?? "") });
}

function listGroupBalls(group: string, { balls }: GameState, traits: GameInfo["traits"]): string[] {
  const pattern = group === "stripes" ? "stripe" : "solid";
  const ids = balls.filter(({ state }) => state === "rest").map(({ id }) => id);
  return ids.filter((id) => id !== traits.winning_ball && getBallStyle(id, "pool").pattern === pattern);
}

/** Returns the seat's points or, in a game without points, a chip for each ball that it has left to pot. */
function renderScore({ game: { traits, table }, state }: DisplayedGame, seat: 0 | 1): Child[] {
  const createChips = (ids: readonly (string | null)[]) => ids.map((id) => id && createBallChip(id, table.kind));
  if (traits.scoring !== "winning-ball") return [String(state.score[seat])];
  if (state.winner !== null || state.closed) return [];
  if (traits.target_order !== "groups") return state.turn === seat ? createChips(state.prompt.on) : [];
  const group = state.groups?.[seat];
  if (!group) return [];
  const remainingIds = listGroupBalls(group, state, traits);
  return createChips(remainingIds.length > 0 ? remainingIds : [traits.winning_ball]);
}

/** Creates the list of balls that `seat` has pocketed, in order. Snooker reds collapse into one chip and a count. */
export function createPottedTray(view: DisplayedGame, seat: 0 | 1): HTMLElement {
  const element = createElement("div", { class: seat ? "tray second" : "tray", role: "group" });
  element.dataset.empty = formatText("page.score.potted");
  return renderChildren(element, () => {
    const { kind, pockets } = view.game.table;
    const balls = view.state.pocketed[seat];
    const reds = balls.filter((id) => id.startsWith("red"));
    element.hidden = pockets.length === 0;
    setLabel(element, formatText("page.score.potted_by", { name: view.getPlayerName(seat) }));
    return [
      reds[0] && createBallChip(reds[0], kind),
      reds.length > 1 && createElement("small", {}, `×${reds.length}`),
      ...balls.filter((id) => !reds.includes(id)).map((id) => createBallChip(id, kind)),
    ];
  });
}
