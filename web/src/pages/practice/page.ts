import type { PracticeCatalogResponse } from "../../api-types";
import type { PracticeRouter } from "./router";
import type { PracticeStore } from "./store";
import type { PracticeTableDriver } from "./table-driver";

/** The context that each component of the practice page receives. */
export interface PracticePage {
  readonly catalog: PracticeCatalogResponse;
  readonly store: PracticeStore;
  readonly driver: PracticeTableDriver;
  readonly router: PracticeRouter;
}
