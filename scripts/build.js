// Rolldown's own command lists every chunk, which would bury what `npm start` has to say.

import { build } from "rolldown";
import bundles from "../rolldown.config.js";

for (const bundle of bundles) await build(bundle);
