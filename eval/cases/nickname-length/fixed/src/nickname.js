export function checkNickname(nickname) {
  if (nickname.length < 3) return "Use at least 3 characters.";
  if (nickname.length > 24) return "Use at most 24 characters.";
  return null;
}
