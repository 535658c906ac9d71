import { effect } from "@preact/signals-core";
import type { TablePocket } from "../../../api-types";
import { type Child, createElement, replaceChildrenKeepingFocus } from "../../../shell/dom";
import { watchValue } from "../../../shell/reactive";
import { formatText } from "../../../shell/text";
import { createButton, createGroup, createSelect, setOptions, setPressed } from "../../../shell/widgets";
import { createBallChip } from "../../../table/ball-chip";
import { formatPocketLabel } from "../../../table/names";
import { accentColour } from "../../../table/palette";
import type { Mark } from "../../../table/scene";
import { getBearing, toVec3 } from "../../../table/vec";
import type { GamePage } from "../page";
import type { Declarations } from "../store/declarations";

const directionArrows = ["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"];

/** Creates the controls for a call, a nomination, a safety and a push out. They are rebuilt once for each turn. */
export function createDeclarationControls(page: GamePage): HTMLElement {
  const { store } = page;
  const element = createElement("div");
  watchValue(
    () => store.canShoot && store.declarations,
    (declarations) => {
      const disposers: (() => void)[] = [];
      replaceChildrenKeepingFocus(element, declarations ? createControls(page, declarations, disposers) : []);
      return () => {
        for (const dispose of disposers) dispose();
      };
    },
  );
  markDeclarations(page);
  return element;
}

/** Appends to `disposers` the functions that dispose of the controls' effects. */
function createControls(page: GamePage, declarations: Declarations, disposers: (() => void)[]): Child[] {
  const { table } = page.store.game;
  const { prompt } = declarations;
  const createToggle = (label: Child, field: "ball" | "nominee" | "safety" | "push", value: string | true) => {
    const toggleDeclaration = () =>
      field === "safety" || field === "push"
        ? declarations.toggleFlag(field)
        : declarations.setChoice(field, String(value));
    const element = createButton(label, toggleDeclaration);
    disposers.push(effect(() => setPressed(element, declarations[field] === value)));
    return element;
  };
  const createPicker = (kind: "ball" | "free_ball" | "nominate", ids: readonly string[]) => {
    const label = formatText(`page.call.${kind}`);
    const choices = ids.map((id) =>
      createToggle(createBallChip(id, table.kind), kind === "ball" ? kind : "nominee", id),
    );
    return createGroup(`picker picker-${kind}`, label, createElement("span", {}, label), ...choices);
  };
  const createPocketSelect = () => {
    const element = createSelect("pocket", [], "", (id) => declarations.setChoice("pocket", id || undefined));
    element.ariaLabel = formatText("page.call.pocket");

    disposers.push(
      watchValue(
        () => `${page.controller.view.kind} ${page.controller.aspectRatio}`,
        () => {
          const options = table.pockets.map((pocket) => [pocket.id, getPocketLabel(page, pocket)] as const);
          setOptions(element, [["", formatText("page.call.as_aimed")], ...options], declarations.pocket ?? "");
        },
      ),
      effect(() => {
        element.value = declarations.pocket ?? "";
      }),
    );
    return element;
  };
  return [
    prompt.call !== "none" && createPicker("ball", prompt.on),
    prompt.call !== "none" && createPocketSelect(),
    prompt.nominate !== "none" &&
      prompt.nominees.length > 1 - Number(prompt.free_ball) &&
      createPicker(prompt.free_ball ? "free_ball" : "nominate", prompt.nominees),
    prompt.safety && createToggle(formatText("page.call.safety"), "safety", true),
    prompt.push && createToggle(formatText("page.call.push_out"), "push", true),
  ];
}

/** In the 2D view, prefixes the pocket's name with an arrow that gives its direction on screen. */
function getPocketLabel({ controller, store }: GamePage, { id, axis }: TablePocket): string {
  const name = formatPocketLabel(id);
  if (controller.view.kind !== "2d") return name;
  const { length, width } = store.game.table;
  const centre = { x: length / 2, y: width / 2, z: 0 };
  const from = controller.view.projectPoint(centre);
  const to = controller.view.projectPoint({ x: centre.x + axis[0], y: centre.y + axis[1], z: 0 });
  const arrow = directionArrows.at(Math.round(getBearing(from, to) / 45)) ?? "";
  return formatText("page.call.pocket_with_arrow", { arrow, name });
}

/** Highlights the called ball and pocket, or the nominated ball, of either player. */
function markDeclarations({ store, controller }: GamePage): void {
  effect(() => {
    const { animatingMove, game, state } = store;
    const { isShowing } = controller.playback;
    const declared =
      animatingMove?.shot ?? store.pendingMove ?? (store.canShoot ? store.declarations.effective : store.opponentAim);
    const ballId = isShowing ? undefined : (declared?.call?.ball ?? declared?.nominate);
    const pocketId = isShowing && !animatingMove ? undefined : declared?.call?.pocket;
    const { x, y } = state.balls.find(({ id }) => id === ballId) ?? {};
    const pocket = game.table.pockets.find(({ id }) => id === pocketId);
    const marks: Mark[] = [];
    if (x !== undefined && y !== undefined) {
      marks.push({ kind: "ring", position: { x, y }, radius: 1.45 * game.table.ball_radius, colour: accentColour });
    }
    if (pocket) {
      const hole = toVec3(pocket.hole);
      marks.push({ kind: "dots", points: [hole], radius: pocket.radius, colour: `${accentColour}38` });
      marks.push({ kind: "ring", position: hole, radius: pocket.radius, colour: accentColour });
      // From a low camera the hole may be occluded, so the mouth is marked too.
      marks.push({ kind: "dots", points: [toVec3(pocket.mouth)], radius: 0.007, colour: accentColour });
    }
    controller.setLayer("call", marks);
  });
}
