export function isMember(store, user, team) {
  return user.teams.includes(team);
}
