// The fields of a turn's two events where nothing is out of the ordinary.

export const TURN = {
  seat: "codex",
  reviewer: "codex",
  vendor: null,
  purpose: "review",
  sent: "whole",
  session: null,
  project_path: null,
  deadline: 0,
};

export const END = {
  failure: null,
  retry_in_new_session: false,
  session: null,
  compacted: false,
  model: null,
  effort: null,
  usage: null,
  commands: [],
  warnings: [],
  quota: null,
  memo: {},
  recovered: false,
};
