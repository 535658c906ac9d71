import "./new-game.css";
import type { CatalogResponse, CreateGameRequest, Player } from "../../api-types";
import { fetchJSON } from "../../shell/api";
import { openFormDialog } from "../../shell/dialog";
import { createDiv, createElement } from "../../shell/dom";
import { formatTerm, formatText } from "../../shell/text";
import { createField, createGroup, createSelect, type SelectOption, setOptions } from "../../shell/widgets";
import { createGameEmblem } from "../../table/ball-chip";
import { formatTableName } from "../../table/names";
import { lastSetup } from "./preferences";
import type { GameStore } from "./store/game-store";

const createOptions = (kind: `page.${string}.`, ...ids: string[]) =>
  ids.map((id): SelectOption => [id, formatTerm(kind, id)]);

const aidOptions = createOptions("page.new_game.aids.", "none", "ghost", "short", "full");
const breakOptions = createOptions("page.new_game.break.", "alternate", "winner");
const clockOptions = [0, 15, 30, 45, 60, 120].map((count): SelectOption => {
  return [String(count), formatText(count ? "page.new_game.clock_seconds" : "page.new_game.no_clock", { count })];
});

export async function showNewGame(store: GameStore, preset: CreateGameRequest): Promise<void> {
  const catalog = await fetchJSON<CatalogResponse>("/api/catalog");
  const defaults = { ...lastSetup.value, ...preset };
  const createNumberInput = (name: string, value: number, max: number) =>
    createElement("input", { type: "number", name, value, min: 1, max, required: true });
  const createCheckboxInput = (name: string, checked?: boolean) =>
    createElement("input", { type: "checkbox", name, checked });
  const createCheckboxLabel = (input: HTMLElement, label: string) =>
    createElement("label", { class: "check" }, input, label);

  const seats = [0, 1].map((seat) => createSeatFields(seat, catalog, defaults.players?.[seat]));
  const inputs = {
    table: createSelect("table", [], ""),
    race: createNumberInput("race", defaults.race ?? 1, 25),
    break: createSelect("break", breakOptions, defaults.break ?? "alternate"),
    aids: createSelect("aids", aidOptions, defaults.aids ?? "short"),
    clock: createSelect("clock", clockOptions, String(defaults.clock ?? 0)),
    points: createNumberInput("points", defaults.points ?? 0, 1000),
    threeBall: createCheckboxInput("three_ball_break", defaults.three_ball_break),
    listed: createCheckboxInput("listed", defaults.listed),
  };
  const fields = {
    table: createField(formatText("page.new_game.table"), inputs.table),
    aids: createField(formatText("page.new_game.aids_label"), inputs.aids),
    race: createField(formatText("page.new_game.race"), inputs.race),
    break: createField(formatText("page.new_game.break_label"), inputs.break),
    points: createField(formatText("page.new_game.points"), inputs.points),
    clock: createField(formatText("page.new_game.clock"), inputs.clock),
    threeBall: createCheckboxLabel(inputs.threeBall, formatText("page.new_game.three_ball_break")),
    listed: createCheckboxLabel(inputs.listed, formatText("page.new_game.listed")),
  };
  const form = createElement(
    "form",
    { id: "new-game", class: "stack" },
    createGameCards(catalog, preset.game ?? store.game.settings.game),
    createDiv("pair", ...seats.map(({ element }) => element)),
    createDiv("options", ...Object.values(fields)),
  );
  const getSelectedGame = () => catalog.games.find(({ id }) => id === new FormData(form).get("game"));

  let previousGame: unknown;
  const updateFieldVisibility = () => {
    const game = getSelectedGame();
    if (!game) return;
    if (previousGame !== game) {
      const table = game.id === defaults.game && typeof defaults.table === "string" ? defaults.table : game.table;
      const options = game.tables.map((name): SelectOption => [name, formatTableName(name)]);
      setOptions(inputs.table, options, table);
      inputs.points.valueAsNumber ||= game.traits.default_points;
    }
    previousGame = game;
    fields.table.hidden = game.tables.length < 2;
    fields.break.hidden = inputs.race.valueAsNumber < 2;
    fields.points.hidden = inputs.points.disabled = game.traits.default_points === 0;
    fields.threeBall.hidden = !game.traits.three_ball_break;
    fields.listed.hidden = !seats.some(({ readPlayer }) => readPlayer().open);
  };
  updateFieldVisibility();
  form.addEventListener("input", updateFieldVisibility);
  form.addEventListener("change", updateFieldVisibility);

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const setup: CreateGameRequest = {
      game: getSelectedGame()?.id,
      table: inputs.table.value,
      players: seats.map(({ readPlayer }) => readPlayer()),
      race: inputs.race.valueAsNumber,
      break: inputs.break.value as CreateGameRequest["break"],
      aids: inputs.aids.value as CreateGameRequest["aids"],
      clock: Number(inputs.clock.value),
      points: fields.points.hidden ? undefined : inputs.points.valueAsNumber,
      three_ball_break: !fields.threeBall.hidden && inputs.threeBall.checked,
      listed: !fields.listed.hidden && inputs.listed.checked,
    };
    lastSetup.updateFields(setup);
    dialog.close();
    store.openGame({ setup });
  });
  const [startLabel, cancelLabel] = [formatText("page.new_game.start"), formatText("page.shell.cancel")];
  const { dialog } = openFormDialog(formatText("page.game.new"), form, startLabel, cancelLabel);
}

function createGameCards({ games }: CatalogResponse, selectedId: string): HTMLElement {
  const cards = games.map(({ id, title, traits }) => {
    const input = createElement("input", { type: "radio", name: "game", value: id, checked: id === selectedId });
    return createElement("label", {}, input, createGameEmblem(traits), title);
  });
  return Object.assign(createGroup("games", formatText("page.new_game.game"), ...cards), { role: "radiogroup" });
}

/** Creates the fields that assign `seat` to a local player, a remote player or a bot. */
function createSeatFields(seat: number, { bots }: CatalogResponse, defaultPlayer: Player = {}) {
  const kindOptions: SelectOption[] = [
    ["here", formatText("page.new_game.local_player")],
    ["open", formatText("page.new_game.remote_player")],
    ...bots.map(({ id, title }): SelectOption => [id, formatText("page.new_game.bot", { level: title })]),
  ];
  const kind = createSelect(`seat${seat}`, kindOptions, defaultPlayer.bot ?? (defaultPlayer.open ? "open" : "here"));
  const label = formatText(seat ? "page.game.seat_name" : "page.new_game.breaker", { number: seat + 1 });
  const name = createElement("input", {
    name: `name${seat}`,
    value: defaultPlayer.name,
    maxlength: 64,
    placeholder: formatText("page.new_game.name"),
    "aria-label": formatText("page.new_game.name_label", { number: seat + 1 }),
    autocomplete: "off",
  });
  const updateNameVisibility = () => name.toggleAttribute("hidden", kind.value !== "here");
  updateNameVisibility();
  kind.addEventListener("change", updateNameVisibility);
  return {
    element: createDiv("field", createField(label, kind), name),
    readPlayer(): Player {
      if (kind.value === "here") return { name: name.value.trim() };
      return kind.value === "open" ? { open: true } : { bot: kind.value };
    },
  };
}
