import assert from "node:assert/strict";
import { test } from "node:test";
import { enclosingDefinition } from "../../src/subject/render/enclosing.ts";
import { renderDifference } from "../../src/subject/render/snapshot-text.ts";
import { config, createReview, numbered } from "../subject/support.ts";

function changeOneLine(t) {
  const box = createReview(t);
  const code = `function pay(order) {\n${numbered(100, "  step")}}\n`;
  box.commit({ "pay.js": code });
  box.write({ "pay.js": code.replace("step 50\n", "changed\n") });
  return box;
}

test("an open project gets 6 lines around a change and its function, a closed one the whole short file", async (t) => {
  const box = changeOneLine(t);
  const open = await box.take(undefined, { projectPath: box.project });
  assert.match(open.text, /\n@@ -45,13 \+45,13 @@ function pay\(order\)\n {3}step 44\n/);
  assert.deepEqual(open.warnings, []);
  const shell = { projectPath: box.project, config: { ...config, project_reads: "shell" } };
  for (const settings of [{}, shell]) {
    const { text, summary } = await box.take(undefined, settings);
    assert.match(text, /\n@@ -1,102 \+1,102 @@\n/);
    assert.equal(summary.subject_hash, open.summary.subject_hash);
  }
});

test("closing the project sends the lines that the lean subject left out, and opening it sends nothing", async (t) => {
  const box = changeOneLine(t);
  const open = await box.take(undefined, { projectPath: box.project });
  const closed = await box.take();
  assert.match(renderDifference(open.snapshot, closed.snapshot, box.blobs), /step 1\n[^]*step 100/);
  assert.equal(renderDifference(closed.snapshot, open.snapshot, box.blobs), "");
});

test("the reviewer and the user are told where the context had to shrink", async (t) => {
  const box = changeOneLine(t);
  const { text, warnings } = await box.take(undefined, {
    config: { ...config, max_subject_bytes: 500 },
  });
  assert.match(text, /To fit the size limit, only 3 lines[^]*@@ -48,7 \+48,7 @@ function pay/);
  assert.match(warnings.join(), /max_subject_bytes \(500\).* only 3 lines around each change/);
});

test("the enclosing function is found in many languages", () => {
  for (const [name, code] of [
    ["async pay(order)", "class Cart {\n  async pay(order) {\n    if (a) {\n      HERE"],
    ["pay(order: Order): void", "class Cart {\n  pay(order: Order): void {\n    HERE"],
    ["function pay(", "function pay(\n  order,\n): void {\n  all.map((one) => {\n    HERE"],
    ["const pay = async (a) =>", "const pay = async (a) => {\n  for (;;) {\n    HERE"],
    [
      "def pay(self)",
      "class Cart:\n  def pay(self):\n    try:\n      a()\n    except E:\n      HERE",
    ],
    ["class Cart", "class Cart:\n  def pay(self):\n    a()\n\n  HERE"],
    ["func (c *Cart) Pay() error", "func (c *Cart) Pay() error {\n\tdefer func() {\n\t\tHERE"],
    [
      "pub(crate) fn pay<T>(a: T)",
      "impl A {\n  pub(crate) fn pay<T>(a: T)\n  where\n  {\n    HERE",
    ],
    ["static char *pay(int a)", "static char *pay(int a)\n{\n#if A\n\tb();\n#endif\nout:\n\tHERE"],
    ["pay(int a)", "static int\npay(int a)\n{\n\tb();\nretry:\n\tHERE"],
    ["public List<A> pay()", "class A {\n  public List<A> pay() {\n    return of(\n      HERE"],
    ["def pay", "module Shop\n  def pay\n    items.each do |item|\n      HERE"],
    ["pay()", "pay() {\n  if true; then\n    HERE"],
    ["", "function pay() {\n  a();\n}\n\nHERE"],
  ]) {
    const lines = code.split("\n");
    assert.equal(enclosingDefinition(lines, lines.length - 1), name);
  }
});
