// The cards that hold a job of their own. `src/workbench/cards/deck.rs` is the other half.

import { CatalystCard } from "./catalysts.js";
import { CensusCard } from "./census.js";
import { ConduitCard } from "./conduits.js";
import { WeldCard } from "./weld.js";

/** @type {(new (app: import("../app.js").App, host: import("./host.js").CardHost) => import("./host.js").Card)[]} */
export const CARDS = [WeldCard, CatalystCard, ConduitCard, CensusCard];
