import type { PracticeLayoutResponse, PracticeSheet } from "../../api-types";
import { StoredRecord } from "../../shell/storage";
import { fetchLesson, postPractice } from "./requests";
import { type Scenario, updateSheet } from "./scenario";

/** The stored form of Scenario. */
export type SavedScenario = Omit<Scenario, "layout"> & { sheet: PracticeSheet };

export const serializeScenario = ({ layout, ...rest }: Scenario): SavedScenario => ({ sheet: layout.sheet, ...rest });

export function isSameExceptStroke(a: SavedScenario, b: SavedScenario): boolean {
  const getKey = ({ sheet, drill }: SavedScenario) => JSON.stringify([{ ...sheet, shot: undefined }, drill]);
  return getKey(a) === getKey(b);
}

/** Validates the sheet on the server, unless the layout `known` has the same table. */
export async function restoreScenario(
  { sheet, ...rest }: SavedScenario,
  known?: PracticeLayoutResponse,
): Promise<Scenario> {
  const isSameTable = known && JSON.stringify(known.sheet.table) === JSON.stringify(sheet.table);
  const layout = isSameTable ? { ...known, sheet } : await postPractice<PracticeLayoutResponse>("edit", { sheet });
  // A built-in drill's text is fetched in the page's language. If that fails, the stored text stays.
  const lesson = rest.captionSource && (await fetchLesson(rest.captionSource).catch(() => undefined));
  const { title, notes } = (lesson || layout).sheet;
  return updateSheet({ layout, ...rest }, { title, notes });
}

/**
 * The player's own table in this browser. The table, balls and drill are valid only together, so they share one key,
 * and a write is a compare-and-set: it fails unless this tab has loaded the value that it would replace.
 */
export class SavedTable {
  /** Version 1 has `sheet` and `drill` in place of `work`. */
  private readonly record = new StoredRecord<{ work?: SavedScenario } & Partial<SavedScenario>>("practice-table", {});
  /** The JSON of the value that this tab last loaded or wrote. */
  private baselineJSON: string | undefined;

  /** Tracked by effects, and updated when another tab writes. */
  get value(): SavedScenario | undefined {
    return this.record.value.work ?? this.version1Scenario;
  }

  get isLoaded(): boolean {
    return JSON.stringify(this.value ?? null) === this.baselineJSON;
  }

  markLoaded(value: SavedScenario | undefined): void {
    this.baselineJSON = JSON.stringify(value ?? null);
  }

  /** Writes nothing if the stored value is not the one last loaded or written. `isLoaded` is then false. */
  saveScenario(scenario: SavedScenario): void {
    this.record.modifyField("work", (stored) => {
      if (JSON.stringify(stored ?? this.version1Scenario ?? null) !== this.baselineJSON) return stored;
      this.markLoaded(scenario);
      return scenario;
    });
  }

  private get version1Scenario(): SavedScenario | undefined {
    const { sheet, drill } = this.record.value;
    return sheet && { sheet, drill };
  }
}
