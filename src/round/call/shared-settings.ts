// What `.clonst.json` adds to a round: that of the subject's repository, and that of the open project.

import { refusalOf } from "../../settings/resolve.ts";
import type { Config } from "../../settings/schema.ts";
import { denialsOf, withDenials, withShared } from "../../settings/shared/resolve.ts";
import { type Project, projectAround } from "../../subject/shared-settings/read.ts";

/** Throws where the repository's settings leave open what may be sent. */
export async function soundProjectAround(folder: string): Promise<Project | null> {
  const project = await projectAround(folder);
  const refusal = project && refusalOf(project.shared);
  if (refusal) throw refusal;
  return project;
}

export async function sharedWithRound(
  userConfig: Config,
  project: Project | null,
  openFolder: string | null,
): Promise<{ config: Config; denials: string[] }> {
  const isOther = openFolder !== null && openFolder !== project?.root;
  const opened = isOther ? await soundProjectAround(openFolder) : null;
  const ofProject = project ? denialsOf(project.shared) : [];
  const ofOpened = opened ? denialsOf(opened.shared) : [];
  const config = project ? withShared(userConfig, project.shared) : userConfig;
  return {
    config: withDenials(config, ofOpened),
    denials: [...new Set([...ofProject, ...ofOpened])],
  };
}
