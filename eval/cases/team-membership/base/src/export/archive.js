import { isMember } from "../members.js";

export async function downloadArchive(store, user, team) {
  if (!isMember(store, user, team)) return { status: 403 };
  return { status: 200, body: await store.archive(team) };
}
