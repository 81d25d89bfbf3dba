// The hooks run after every turn. They start sooner from a bundle of their own than through
// dist/index.js, which loads some forty small files for them.
void require("../dist/hook.cjs").runHook();
