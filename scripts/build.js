// Rolldown's own command lists every chunk, which would bury what `npm start` has to say.

import { build } from "rolldown";
import bundle from "../rolldown.config.js";

await build(bundle);
