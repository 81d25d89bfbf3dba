import type { ReviewRequest } from "../../api/request.ts";
import type { Config } from "../../settings/schema.ts";
import { redact } from "../../subject/secrets/redact.ts";

/** The author's and the user's words without credentials, before the journal or a prompt gets them. */
export async function redactRequest(
  request: ReviewRequest,
  config: Config,
  warnings: string[],
): Promise<ReviewRequest> {
  async function fields<Holder extends object>(
    holder: Holder,
    keys: (keyof Holder & string)[],
    prefix = "",
  ): Promise<Holder> {
    const copy = { ...holder };
    for (const key of keys) {
      const text = holder[key];
      if (typeof text !== "string") continue;
      const redacted = await redact(text, prefix + key, config);
      warnings.push(...redacted.warnings);
      Object.assign(copy, { [key]: redacted.text });
    }
    return copy;
  }
  const { responses = [], decisions = [] } = request;
  return {
    ...(await fields(request, ["context", "changes_made", "changes_rejected"])),
    responses: await Promise.all(
      responses.map((each, at) => fields(each, ["reason", "alternative"], `responses[${at}].`)),
    ),
    decisions: await Promise.all(
      decisions.map((each, at) => fields(each, ["answer"], `decisions[${at}].`)),
    ),
  };
}
