// Registering allows nothing: without a rule, Claude Code asks before each call.

import { type Fields, asFields } from "../../reviewers/common/events.ts";
import { withEntry } from "./settings-file.ts";

export const RULES = { server: "mcp__clonst", plugin: "mcp__plugin_clonst_clonst" } as const;
export type Form = keyof typeof RULES;

const isOurs = (rule: unknown): boolean => rule === RULES.server || rule === RULES.plugin;

function allowed(settings: Fields): unknown[] {
  const { allow } = asFields(settings.permissions);
  return Array.isArray(allow) ? allow : [];
}

/** Consent given for one form holds for the other. */
export const isAllowed = (settings: Fields): boolean => allowed(settings).some(isOurs);

/** Whether `permissions.allow` can take a rule without losing something that the user wrote. */
export function takesRules({ permissions = {} }: Fields): boolean {
  const isObject = typeof permissions === "object" && !Array.isArray(permissions);
  return isObject && Array.isArray(asFields(permissions).allow ?? []);
}

function withAllowed(settings: Fields, allow: unknown[]): Fields {
  const permissions = withEntry(asFields(settings.permissions), "allow", allow);
  return withEntry(settings, "permissions", permissions);
}

/** With the rule of `form` as Clonst's only one, or with none. */
export function withRule(settings: Fields, form: Form | null): Fields {
  if (form === null && !isAllowed(settings)) return settings;
  const rule = form === null ? null : RULES[form];
  const allow = allowed(settings).filter((each) => each === rule || !isOurs(each));
  if (rule !== null && !allow.includes(rule)) allow.push(rule);
  return withAllowed(settings, allow);
}
