// The hooks run after every turn. From a bundle of their own they need a quarter less processor time
// than through dist/index.js, which loads some forty small files for them.
void require("../dist/hook.cjs").runHook();
