// Display names for the ids of balls, pockets and tables. An id without an entry, such as one from a user's file, reads as itself.
import { formatTerm } from "../shell/text";

/** The name in a sentence: "the 9", "a red". */
export const formatBallName = (id: string) => formatTerm("ball.", id);

/** The name in a list of pockets: "foot left". In a sentence, use formatTerm("pocket.", id). */
export const formatPocketLabel = (id: string) => formatTerm("page.pocket_label.", id);

/** The name beside a game's title: "9 ft". */
export const formatTableName = (id: string) => formatTerm("page.table_name.", id);

/** The name among tables of every kind: "Pool, 9 ft". */
export const formatTableTitle = (id: string) => formatTerm("page.table_title.", id);
