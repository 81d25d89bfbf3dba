// Starting as an ES module, through dist/index.js, would add more than a third of a bare `node` to every turn.
require("node:module").enableCompileCache?.();
void require("../dist/hook.cjs").runHook();
