import type { GameSummary } from "../../api-types";
import { fetchJSON, getErrorMessage } from "../../shell/api";
import { makeReactive, runAction } from "../../shell/reactive";

/** The state of the lobby page. Its fields are signals. */
export class LobbyStore {
  /** Undefined until the first response. Known tables keep their order and new ones are appended, so that no row shifts down. */
  tables: readonly GameSummary[] | undefined = undefined;
  errorMessage = "";
  private requestCount = 0;

  constructor() {
    makeReactive(this, "requestCount");
  }

  /** A response is dropped if a later request has been sent. */
  async refreshTables(): Promise<void> {
    const requestCount = ++this.requestCount;
    const result = await fetchJSON<GameSummary[]>("/api/lobby").catch(getErrorMessage);
    if (requestCount !== this.requestCount) return;
    runAction(() => {
      this.errorMessage = typeof result === "string" ? result : "";
      if (typeof result === "string") return;
      const indexes = new Map(this.tables?.map(({ id }, index) => [id, index]));
      const getIndex = ({ id }: GameSummary) => indexes.get(id) ?? indexes.size;
      this.tables = result.toSorted((a, b) => getIndex(a) - getIndex(b));
    });
  }
}
