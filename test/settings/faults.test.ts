import assert from "node:assert/strict";
import test from "node:test";
import { readLayer } from "../../src/settings/layer.ts";
import { resolveConfig } from "../../src/settings/resolve.ts";

const resolve = (text) => resolveConfig([readLayer(Buffer.from(text), "config.json")]);

// The slip is always on line 2.
const FAULTS = {
  "a missing brace": ['{\n"reviewers": ["claude"]\n', /add the missing }/],
  "a missing comma": ['{"codex_model": "m"\n"exclude": []}', /add the comma/],
  "a lone backslash": ['{\n"deny_read": ["config\\prod.yml"]}', /for the backslash/],
  "a backslash in single quotes": ["{\n'deny_read': ['config\\new.yml']}", /double quotes/],
  "a second object": ['{}\n{"reviewers": ["claude"]}', /one pair of braces/],
  "a list for an object": ['\n[{"reviewers": ["claude"]}]', /one pair of braces/],
  "a singular": ['{\n"reviewer": "local"}', /write "reviewers"/],
  "swapped words": ['{\n"read_deny": "a.txt"}', /write "deny_read"/],
  "a longer name": ['{\n"excluded_files": []}', /write "exclude"/],
  "a shorter name": ['{\n"fallback": ["claude"]}', /write "fallback_reviewers"/],
  "a dotted name": ['{\n"clonst.reviewers": ["local"]}', /write "reviewers"/],
  "a name behind a sign": ['{\n"_fallback_reviewers": ["claude"]}', /or else remove it/],
  "another word for the files": ['{\n"ignore": ["secrets/"]}', /write "deny_read"/],
  "another word for the reviewer": ['{\n"provider": "Claude"}', /write "reviewers"/],
  "another word for the project": ['{\n"read_project": false}', /write "open_project"/],
  "a nested key": ['{"clonst": {\n"denyRead": ["a"]}}', /outermost braces/],
  "a key among the commands": ['{"command_reviewers": {\n"deny_read": ["a"]}}', /outermost/],
  "a repeated key": ['{"deny_read": ["a"],\n"deny_read": ["b"]}', /join the two/],
  "a key repeated in another style": ['{"deny_read": ["a"],\n"denyRead": []}', /join the two/],
  "a null in a list": ['{"deny_read": ["a",\nnull]}', /remove that entry/],
  "an empty panel": ['{\n"reviewers": []}', /one to eight names/],
  "an unknown reviewer": ['{\n"reviewers": ["codx"]}', /codex, claude, gemini/],
  "an unknown fallback": ['{\n"fallback_reviewers": ["locl", "claude"]}', /name one of/],
  "a command in one string": ['{\n"command_reviewers": {"a": "ollama run"}}', /\["ollama", "run"/],
  "a command called codex": ['{"command_reviewers": {\n"codex": ["a"]}}', /another name/],
  "a repeated command": ['{"command_reviewers": {"a": ["b"],\n"a": ["c"]}}', /another name/],
  "a wrong choice": ['{\n"open_project": false}', /"never"/],
  "a key in a comment": ['{\n// Stay here.  "reviewers": ["claude"]\n}', /end the comment/],
  "an entry in a comment": ['{"deny_read": [\n// Keys.  "a.txt",\n"b"]}', /end the comment/],
  "a comment left open": ['{\n/* One.\n"deny_read": ["a"],\n/* Two. */}', /end the comment/],
};

for (const [name, [text, fix]] of Object.entries(FAULTS)) {
  test(`${name} is a fault, with its line and its fix`, () => {
    const [fault] = resolve(text).faults;
    assert.equal(fault?.line, 2);
    assert.match(fault.fix, fix);
  });
}

test("a guarded key is read in any style", () => {
  for (const name of ["denyRead", "deny-read", "DENY_READ", "Deny Read", "denyread "]) {
    const { config, faults, warnings } = resolve(`{"${name}": ["a.txt"]}`);
    assert.deepEqual(faults, []);
    assert.equal(config.deny_read.at(-1), "a.txt");
    assert.match(warnings[0], /is read as "deny_read"/);
  }
});

test("what is switched off on purpose, or limits nothing, stops no review", () => {
  for (const text of [
    "",
    '{"reviewers": null}',
    '{"exclude": ["a"], "exclude": ["a"]}',
    '{\n// "reviewers": ["claude"],\n}',
    '{/*\n"reviewers": ["claude"],\n"deny_read": ["a"],\n*/}',
    '{"deny_read": [\n// "a.txt",\n"b" // The "live" one, isn\'t it?\n]}',
    '{\n// Was "reviewers": ["codex"]\n"reviewers": ["claude"]}',
    '{"$schema": "./a.json", "_comment": ["See docs/settings.md", "a/b"], "//": "codex"}',
    '{"command_reviewers": {"reviewer2": ["./review.sh"]}}',
    '{"codex_modle": "codex", "reviewer_timeout": 5, "tags": ["work"], "theme": {"dark": true}}',
    '{"redact_secrets": "perhaps", "project_reads": "all", "max_subject_bytes": -1}',
  ]) {
    assert.deepEqual(resolve(text).faults, [], text);
  }
});

test("a later layer overrules an earlier one, and their patterns add up", () => {
  const layers = [
    '{"default_language": "fr", "suggested_max_rounds": 2, "deny_read": ["a"], "exclude": ["c"]}',
    '{"default_language": "de", "deny_read": ["b"], "exclude": ["d"]}',
  ];
  const { config } = resolveConfig(layers.map((text) => readLayer(Buffer.from(text), "a.json")));
  assert.deepEqual([config.default_language, config.suggested_max_rounds], ["de", 2]);
  assert.deepEqual([...config.deny_read.slice(-2), ...config.exclude], ["a", "b", "c", "d"]);
});
