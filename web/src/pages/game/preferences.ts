import type { CreateGameRequest } from "../../api-types";
import { StoredRecord } from "../../shell/storage";

/** The settings last submitted in the New game dialog. */
export const lastSetup = new StoredRecord<CreateGameRequest>("setup", {});

/** The player name that this browser uses in online games. */
export const profile = new StoredRecord("profile", { name: "" });
