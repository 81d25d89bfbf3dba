export function canEdit(role: "owner" | "editor" | "viewer", suspended: boolean, locked: boolean): boolean {
  if (!suspended) {
    if (role === "owner") {
      return true;
    } else if (role === "editor") {
      if (!locked) return true;
    }
  }
  return false;
}
