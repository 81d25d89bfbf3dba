export function canEdit(role: "owner" | "editor" | "viewer", suspended: boolean, locked: boolean): boolean {
  if (suspended) return false;
  return role === "owner" || (role === "editor" && !locked);
}
