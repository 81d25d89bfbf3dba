// What Claude Code sends to a hook.
export interface HookEvent {
  name: string;
  session: string;
  cwd: string;
  /** The author is answering a Stop hook, or will be woken by work in the background. */
  isBusy: boolean;
  /** Null unless a plan is being presented. */
  plan: string | null;
}

const asObject = (value: unknown): Record<string, unknown> =>
  typeof value === "object" && value !== null ? { ...value } : {};

/** A shell command may be a server that never ends. Waiting for it would silence the hook. */
const willWake = (task: unknown): boolean => asObject(task).type !== "shell";

export function readEvent(json: string): HookEvent {
  const fields = asObject(JSON.parse(json.trim()));
  const { hook_event_name: name, session_id: session, cwd, background_tasks: tasks } = fields;
  if (typeof name !== "string" || typeof session !== "string" || typeof cwd !== "string") {
    throw new Error(
      "expected hook_event_name, session_id and cwd on stdin, as Claude Code sends them",
    );
  }
  const { plan } = asObject(fields.tool_input);
  return {
    name,
    session,
    cwd,
    isBusy: fields.stop_hook_active === true || (Array.isArray(tasks) && tasks.some(willWake)),
    plan:
      fields.tool_name === "ExitPlanMode" && typeof plan === "string" && plan.trim() ? plan : null,
  };
}
