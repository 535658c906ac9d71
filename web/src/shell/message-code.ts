// These imports are type-only, so the catalog files are not bundled.
import type shell from "../../../locale/catalogs/en/page.json";
import type blocks from "../../../locale/catalogs/en/page_blocks.json";
import type coach from "../../../locale/catalogs/en/page_coach.json";
import type game from "../../../locale/catalogs/en/page_game.json";
import type games from "../../../locale/catalogs/en/page_games.json";
import type lobby from "../../../locale/catalogs/en/page_lobby.json";
import type practice from "../../../locale/catalogs/en/page_practice.json";
import type replay from "../../../locale/catalogs/en/page_replay.json";
import type review from "../../../locale/catalogs/en/page_review.json";
import type stepper from "../../../locale/catalogs/en/page_stepper.json";
import type table from "../../../locale/catalogs/en/page_table.json";
import type terms from "../../../locale/catalogs/en/terms.json";

type SharedCatalog = typeof terms & typeof shell & typeof table & typeof coach;
type GameCatalog = typeof game & typeof games & typeof lobby & typeof practice & typeof replay & typeof review;

/** The code of an entry in the English catalog. */
export type MessageCode = keyof (SharedCatalog & GameCatalog & typeof blocks & typeof stepper);
