// The form for the goal and scoring of the store's drill. The control named NAME has the label page.practice.drill_form.NAME.
import type { DrillCushionRequirement, DrillGoal, DrillScoring, DrillSpec, DrillZone } from "../../api-types";
import { type Child, createDiv } from "../../shell/dom";
import { capitalizeText, formatNumber, formatTerm, formatText } from "../../shell/text";
import { createCheckbox, createField, createSelect, type SelectOption } from "../../shell/widgets";
import { formatPocketLabel } from "../../table/names";
import type { PracticeStore } from "./store";
import { formatBallLabel } from "./text";
import {
  createBallToggles,
  createColumns,
  createNote,
  createNumberField,
  createSection,
  rebuildOnChange,
  type ScopedEffect,
} from "./widgets";

export const blankDrill: DrillSpec = { goal: {}, scoring: { rule: "count", attempts: 5, pass: 3 }, aids: "short" };

const formatLabel = (name: string) => formatTerm("page.practice.drill_form.", name);

const getMaxScore = ({ rule, attempts }: DrillScoring) => attempts * (rule === "rings" ? 3 : 1);

export function createDrillForm(store: PracticeStore): HTMLElement {
  // Numeric values are excluded from the dependencies: they commit on blur, when a rebuild would cancel the click on the next control.
  const omitNumbers = (key: string, value: unknown) =>
    ["x", "y", "radius", "attempts", "pass"].includes(key) ? 0 : value;
  return rebuildOnChange(
    createDiv("stack"),
    () => [store.balls.map(({ id }) => id), store.layout.table.name, JSON.stringify(store.drill, omitNumbers)],
    (addEffect) => (store.drill ? new DrillForm(store, addEffect).createSections() : []),
  );
}

/** An option given as a bare id is labelled from the catalog. The option with the empty id stands for undefined. */
function createSelectField<T extends string>(
  name: string,
  options: readonly (NoInfer<T> | "" | SelectOption)[],
  selected: T | undefined,
  onChange: (value: T | undefined) => void,
  label = formatLabel(name),
): HTMLElement {
  const labelled = options.map((option) =>
    typeof option === "string" ? ([option, formatLabel(`${name}.${option || "unset"}`)] as const) : option,
  );
  const handleChange = (value: string) => onChange((value || undefined) as T | undefined);
  return createField(label, createSelect(name, labelled, selected ?? "", handleChange));
}

function createNamedCheckbox(name: string, isChecked: boolean, onChange: (isChecked: boolean) => void): HTMLElement {
  const element = createCheckbox(formatLabel(name), isChecked, onChange);
  element.firstElementChild?.setAttribute("name", name);
  return element;
}

/** Builds the controls for the drill's current structure. Each edit is an undoable change of the store. */
class DrillForm {
  constructor(
    private readonly store: PracticeStore,
    private readonly addEffect: ScopedEffect,
  ) {}

  createSections(): HTMLElement[] {
    return [
      createSection(formatLabel("goal"), ...this.createGoalFields()),
      createSection(formatLabel("scoring"), ...this.createScoringFields()),
    ];
  }

  private get drill(): DrillSpec {
    return this.store.drill ?? blankDrill;
  }

  /** The cue ball comes first, with the empty id. */
  private get ballOptions(): SelectOption[] {
    return this.store.balls.map(({ id }, index) => [index > 0 ? id : "", formatBallLabel(id)]);
  }

  private updateDrill(change: Partial<DrillSpec>): void {
    const drill = { ...this.drill, ...change };
    const scoring = { ...drill.scoring };
    if (scoring.rule === "rings" && !drill.goal.zone) scoring.rule = "count";
    scoring.pass = Math.min(scoring.pass, getMaxScore(scoring));
    this.store.applyChange(({ layout }) => ({ layout, drill: { ...drill, scoring } }));
  }

  private updateGoal(change: Partial<DrillGoal>): void {
    this.updateDrill({ goal: { ...this.drill.goal, ...change } });
  }

  private createIntegerField(
    name: string,
    getValue: () => number,
    getRange: () => [number, number],
    setValue: (value: number) => void,
  ) {
    const onChange = (value: number) => setValue(Math.round(value));
    const { element, showValue } = createNumberField({ name, label: formatLabel(name), step: 1, getRange, onChange });
    this.addEffect(() => showValue(Math.round(getValue())));
    return element;
  }

  private createGoalFields(): Child[] {
    const { layout } = this.store;
    const { goal } = this.drill;
    const createToggles = (name: "safety" | "touch" | "avoid") =>
      createBallToggles(name, formatLabel(name), layout, goal[name] ?? [], (ids) => this.updateGoal({ [name]: ids }));
    return [
      ...(layout.table.pockets.length > 0 ? this.createPotFields() : []),
      ...this.createZoneFields(),
      ...this.createCushionFields(),
      createSelectField("hit", ["", ...this.ballOptions.slice(1)], goal.hit, (hit) => this.updateGoal({ hit })),
      ...(["safety", "touch", "avoid"] as const).map(createToggles),
      createSelectField("flight", ["", "jump", "no-jump"], goal.flight, (flight) => this.updateGoal({ flight })),
    ];
  }

  private createPotFields(): Child[] {
    const { layout } = this.store;
    const { pots = [] } = this.drill.goal;
    const potted = pots.map(({ ball }) => ball);
    const setPotted = (ids: string[]) =>
      this.updateGoal({ pots: ids.map((ball) => pots[potted.indexOf(ball)] ?? { ball }) });
    const pockets = layout.table.pockets.map(({ id }): SelectOption => [id, capitalizeText(formatPocketLabel(id))]);
    const pocketFields = pots.map((pot, index) => {
      const label = formatText("page.practice.drill_form.pocket", { ball: formatBallLabel(pot.ball) });
      const setPocket = (pocket: typeof pot.pocket) => this.updateGoal({ pots: pots.with(index, { ...pot, pocket }) });
      const options: SelectOption[] = [["", formatLabel("pocket.unset")], ...pockets];
      return createSelectField(`pocket-${pot.ball}`, options, pot.pocket, setPocket, label);
    });
    return [createBallToggles("pots", formatLabel("pots"), layout, potted, setPotted), ...pocketFields];
  }

  private createZoneFields(): Child[] {
    const { length, width } = this.store.layout.table;
    const { zone } = this.drill.goal;
    const getZone = () => this.drill.goal.zone ?? { x: length / 2, y: width / 2, radius: 0.25 };
    const updateZone = (change: Partial<DrillZone>) => this.updateGoal({ zone: { ...getZone(), ...change } });
    const toggle = createNamedCheckbox("zone", Boolean(zone), (isChecked) =>
      this.updateGoal({ zone: isChecked ? getZone() : undefined }),
    );
    if (!zone) return [toggle];
    const createLengthField = (key: "x" | "y" | "radius") =>
      this.createIntegerField(
        `zone_${key}`,
        () => 100 * getZone()[key],
        () => [key === "radius" ? 1 : 0, Math.floor(100 * (key === "y" ? width : length))],
        (cm) => updateZone({ [key]: cm / 100 }),
      );
    return [
      toggle,
      createNote(formatLabel("zone_note")),
      createColumns(...(["x", "y", "radius"] as const).map(createLengthField)),
      createSelectField("zone_ball", this.ballOptions, zone.ball, (ball) => updateZone({ ball })),
    ];
  }

  private createCushionFields(): Child[] {
    const [first, ...rest] = this.drill.goal.cushions ?? [];
    const toggle = createNamedCheckbox("cushions", Boolean(first), (isChecked) =>
      this.updateGoal({ cushions: isChecked ? [{ least: 1 }] : [] }),
    );
    if (!first) return [toggle];
    const updateFirst = (change: Partial<DrillCushionRequirement>) =>
      this.updateGoal({ cushions: [{ ...first, ...change }, ...rest] });
    const counts = Array.from({ length: 10 }, (_, count): SelectOption => [String(count), formatNumber(count)]);
    const setMax = (max?: string) => updateFirst({ most: max ? Number(max) : undefined });
    return [
      toggle,
      createColumns(
        createSelectField("min_cushions", counts, String(first.least), (min) => updateFirst({ least: Number(min) })),
        createSelectField("max_cushions", ["", ...counts], first.most?.toString(), setMax),
      ),
      createColumns(
        createSelectField("cushion_ball", this.ballOptions, first.ball, (ball) => updateFirst({ ball })),
        createSelectField("rail", ["", "head", "foot", "left", "right"], first.rail, (rail) => updateFirst({ rail })),
      ),
      createSelectField("when", ["", "before", "after", "before-second"], first.when, (when) => updateFirst({ when })),
    ];
  }

  private createScoringFields(): Child[] {
    const { goal, scoring, aids } = this.drill;
    const updateScoring = (change: Partial<DrillScoring>) =>
      this.updateDrill({ scoring: { ...this.drill.scoring, ...change } });
    const createCountField = (name: "attempts" | "pass") =>
      this.createIntegerField(
        name,
        () => this.drill.scoring[name],
        () => [1, name === "pass" ? getMaxScore(this.drill.scoring) : 50],
        (count) => updateScoring({ [name]: count }),
      );
    const rules: DrillScoring["rule"][] = goal.zone ? ["count", "streak", "rings"] : ["count", "streak"];
    return [
      createSelectField("rule", rules, scoring.rule, (rule = "count") => updateScoring({ rule })),
      createColumns(createCountField("attempts"), createCountField("pass")),
      createSelectField("aids", ["none", "ghost", "short", "full"], aids, (aids = "short") =>
        this.updateDrill({ aids }),
      ),
    ];
  }
}
