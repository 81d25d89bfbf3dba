import assert from "node:assert/strict";
import test from "node:test";
import { renderSarif } from "../../src/report/sarif.ts";
import { exampleReview, firstRound } from "./example.ts";
import { approval, decide, failure, objection, open, play, quoting, start } from "./reviews.ts";
import { validRun } from "./sarif-schema.ts";

const runOf = (review) => validRun(renderSarif(review));
const resultsFor = (...demands) => runOf(play(open(), objection(demands))).results;
const fingerprints = (results) =>
  results.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash);
const at = (title, first, code = "pay(total);", file = "a.ts") =>
  quoting({ title }, file, first, ["{", code, "}"], 1);

test("the schema check can fail", () => {
  assert.throws(
    () => validRun(renderSarif(firstRound()).replace('"startLine": 43', '"startLine": 0')),
    /minimum/,
  );
});

test("an open finding is a result with its rule, level, place and code", () => {
  const { results, tool } = runOf(firstRound());
  assert.deepEqual(
    results.map(({ level }) => level),
    ["error", "warning"],
  );
  for (const { ruleId, ruleIndex } of results) {
    assert.equal(tool.driver.rules[ruleIndex].id, ruleId);
  }
  assert.deepEqual(results[0].locations[0].physicalLocation, {
    artifactLocation: { uri: "src/payments/charge.ts", uriBaseId: "%SRCROOT%" },
    region: { startLine: 43, endLine: 43, snippet: { text: "    const key = randomUUID();" } },
  });
});

test("resolved, withdrawn and waived findings raise no alert, and are still listed", () => {
  const done = runOf(exampleReview());
  assert.deepEqual(done.results, []);
  assert.deepEqual(
    done.properties.closedFindings.map(({ status }) => status),
    ["resolved", "withdrawn"],
  );
  const waived = runOf(decide(firstRound(), "F1", "Fine.", { ruling: "waive" }));
  assert.deepEqual(
    waived.results.map(({ properties }) => properties.id),
    ["F2"],
  );
  assert.equal(waived.properties.closedFindings[0].status, "waived");
});

test("a fingerprint survives moved lines, new indentation, another id and other words", () => {
  const [before] = fingerprints(resultsFor(at("Pays twice", 10)));
  const [other, after] = fingerprints(
    resultsFor(at("Leak", 1, "log(key);"), at("Double charge", 80, "\tpay( total );")),
  );
  assert.equal(after, before);
  assert.notEqual(other, before);
  assert.notEqual(fingerprints(resultsFor(at("Pays twice", 10, "pay(total);", "b.ts")))[0], before);
});

test("two findings on one line differ, and closing one leaves the other's fingerprint alone", () => {
  const review = play(open(), objection([at("Pays twice", 10), at("Wrong currency", 10)]));
  const [first, second] = fingerprints(runOf(review).results);
  assert.notEqual(first, second);
  assert.deepEqual(
    fingerprints(runOf(decide(review, "F1", "Fine.", { ruling: "waive" })).results),
    [second],
  );
});

test("every result has a relative address and a valid line, whatever the reviewer named", () => {
  const cases = [
    [{}, "no-file", 1],
    [{ file: "./src\\a b#é.ts", line: 7 }, "src/a%20b%23%C3%A9.ts", 7],
    [{ file: "a.ts", line: 1e12 }, "a.ts", 1],
    [{ file: "a.ts", line: 0 }, "a.ts", 1],
    ...["/etc/x", "C:\\x", "../x", "https://example.com/x"].map((file) => [{ file }, "no-file", 1]),
  ];
  for (const [place, uri, line] of cases) {
    const { artifactLocation, region } = resultsFor({ title: "Wrong", ...place })[0].locations[0]
      .physicalLocation;
    assert.deepEqual([artifactLocation.uri, region.startLine], [uri, line]);
  }
});

test("a message holds no link and no placeholder", () => {
  const [{ message }] = resultsFor("See [here](1), {0} and {x}");
  assert.equal(message.text, "See \\[here\\](1), {{0}} and {x} (F1, raised by codex)");
});

test("no results do not pass for an approval where the review did not run to its end", () => {
  const down = failure("timeout", "Silent.");
  const ran = ({ invocations, properties }) => [
    invocations[0].executionSuccessful,
    properties.consensus,
  ];
  assert.deepEqual(ran(runOf(play(open(), approval()))), [true, true]);
  assert.deepEqual(ran(runOf(firstRound())), [true, false]);
  const unfinished = [
    open(),
    play(open(), { failure: down }),
    play(open(), "Fine."),
    play(open(), [approval(), { reviewer: "claude", failure: down }]),
    start(play(open(), approval())),
  ];
  for (const review of unfinished) assert.deepEqual(ran(runOf(review)), [false, false]);
});

test("a reviewer that names what blocked it has run, so GitHub takes its findings", () => {
  const blocked = objection(["Wrong"], { blocked_by: "The schema is not shown." });
  const { invocations, results, properties } = runOf(play(open(), blocked));
  assert.deepEqual(
    [invocations[0].executionSuccessful, results.length, properties.consensus],
    [true, 1, false],
  );
  assert.match(JSON.stringify(invocations[0].toolExecutionNotifications), /schema is not shown/);
});

test("backslashes cannot undo a bracket's escape, and are otherwise left alone", () => {
  const run = "\\".repeat(100_000);
  const [{ message }] = resultsFor({ title: "Wrong", detail: `a\\[b ${run}c` });
  assert.equal(message.text, `Wrong. a\\\\\\[b ${run}c (F1, raised by codex)`);
});
