// What GitHub does for the requests that Clonst makes, on a real bare repository.

const LONGEST_BODY = 65_536;

export class Refusal extends Error {
  status;
  errors;
  constructor(status, message, errors?) {
    super(message);
    this.status = status;
    this.errors = errors;
  }
}

const unprocessable = (reason) => new Refusal(422, "Unprocessable Entity", [reason]);

function found(item) {
  if (!item) throw new Refusal(404, "Not Found");
  return item;
}

function withinLimit(body) {
  if (body.length > LONGEST_BODY) {
    throw unprocessable(`Body is too long (maximum is ${LONGEST_BODY} characters)`);
  }
  return body;
}

/** `state` holds `pulls`, `lineComments`, `comments`, `reviews` and the `login` of the token. */
export function routesOf(state, git) {
  const pullOf = ({ pull_number, issue_number }) =>
    found(state.pulls.find(({ number }) => number === Number(pull_number ?? issue_number)));
  const headOf = (pull) => git("rev-parse", `refs/pull/${pull.number}/head`);
  const diffOf = (pull, ...args) => git("diff", `main...${headOf(pull)}`, ...args);
  const patchOf = (pull, path) =>
    diffOf(pull, "--", `:(literal)${path}`).replace(/^[^]*?^(?=@@)/m, "");
  const linesOf = (commit, path) => git("show", `${commit}:${path}`).split("\n");
  const remembered = new Map();
  const once = (key, work) => remembered.get(key) ?? remembered.set(key, work()).get(key);
  const newId = () => ++state.lastId;

  function isInDiff(patch, line) {
    const hunks = patch.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm);
    return [...hunks].some(([, from, count = 1]) => line >= +from && line < +from + +count);
  }

  /** A comment follows its line from push to push, and loses it once that line changes. */
  function shown({ id, login, body, path, line, commit }, head) {
    const fields = { id, body, path, user: { login } };
    const text = once(commit + path, () => linesOf(commit, path))[line - 1];
    const isThere =
      once(`has ${head}${path}`, () => git("ls-tree", head, "--", path) || "no") !== "no";
    const lines = isThere ? once(head + path, () => linesOf(head, path)) : [];
    const now = lines[line - 1] === text ? line : lines.indexOf(text) + 1;
    return now > 0 ? { ...fields, line: now } : fields;
  }

  // Someone with write access may edit anyone's comment, so only the client can keep to its own.
  function edit(list, { comment_id }, { body }) {
    const comment = found(list.find(({ id }) => id === Number(comment_id)));
    comment.body = withinLimit(body);
    return { id: comment.id, body };
  }

  const repository = "/repos/{owner}/{repo}";
  const pulls = `${repository}/pulls/{pull_number}`;
  const conversation = `${repository}/issues/{issue_number}/comments`;
  return {
    "GET /user"() {
      if (state.login.endsWith("[bot]")) {
        throw new Refusal(403, "Resource not accessible by integration");
      }
      return { login: state.login };
    },
    [`GET ${repository}/pulls`]: (_, query) =>
      state.pulls
        .filter(({ label }) => label === query.get("head"))
        .map(({ number }) => ({ number })),
    [`GET ${pulls}`](names) {
      const pull = pullOf(names);
      const { number, title, body, label } = pull;
      const base = { sha: git("rev-parse", "main") };
      return { number, title, body, base, head: { sha: headOf(pull), label } };
    },
    [`GET ${repository}/compare/{basehead}`]: ({ basehead }) => ({
      merge_base_commit: { sha: git("merge-base", ...basehead.split("...")) },
    }),
    [`GET ${pulls}/files`](names) {
      const pull = pullOf(names);
      const paths = diffOf(pull, "--name-only", "-z").split("\0").filter(Boolean);
      return paths.map((filename) => ({ filename, patch: patchOf(pull, filename) }));
    },
    [`GET ${pulls}/comments`](names) {
      const head = headOf(pullOf(names));
      return state.lineComments.map((comment) => shown(comment, head));
    },
    [`POST ${pulls}/reviews`](names, _, { commit_id, event, body, comments }) {
      const pull = pullOf(names);
      for (const { path, line, body: text } of comments) {
        withinLimit(text);
        const patch = once(`patch ${commit_id}${path}`, () => patchOf(pull, path));
        if (!isInDiff(patch, line) || state.refusedLines.includes(line)) {
          throw unprocessable("Line could not be resolved");
        }
      }
      for (const comment of comments) {
        state.lineComments.push({ ...comment, id: newId(), login: state.login, commit: commit_id });
      }
      state.reviews.push({ event, body: withinLimit(body) });
      return { id: newId() };
    },
    [`PATCH ${repository}/pulls/comments/{comment_id}`]: (names, _, body) =>
      edit(state.lineComments, names, body),
    [`GET ${conversation}`]: () =>
      state.comments.map(({ id, login, body }) => ({ id, body, user: { login } })),
    [`POST ${conversation}`](_, __, { body }) {
      const comment = { id: newId(), body: withinLimit(body) };
      state.comments.push({ ...comment, login: state.login });
      return comment;
    },
    [`PATCH ${repository}/issues/comments/{comment_id}`]: (names, _, body) =>
      edit(state.comments, names, body),
  };
}
