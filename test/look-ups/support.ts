import { answerLookUps } from "../../src/subject/look-ups/answer-look-ups.ts";
import { config, createReview } from "../subject/support.ts";

/** A search reads the first hundred files itself. Beyond these, it depends on what git finds. */
export const filler = (folder = "") =>
  Object.fromEntries(Array.from({ length: 100 }, (_, at) => [`${folder}0/${at}.js`, "0\n"]));

const request = (fields) => ({ search: null, file: null, from: null, to: null, ...fields });

/** A sandbox whose `open` takes a snapshot and gives a reviewer's way to look things up in it. */
export function createProject(t) {
  const box = createReview(t);
  async function open(target: object | null = { scope: "uncommitted" }, more = {}) {
    const settings = { projectPath: box.project, config, ...more };
    const { snapshot } = await box.take(target, { ...settings, previous: null });
    const scope = { snapshot, blobs: box.blobs, ...settings };
    const ask = (...requests) => answerLookUps(requests.map(request), scope);
    const read = async (file, range = {}) => (await ask({ file, ...range })).text;
    const filesWith = async (search, file = null) => (await ask({ search, file })).files;
    return { scope, ask, read, filesWith };
  }
  return { ...box, open };
}
