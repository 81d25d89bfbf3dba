export async function isMember(store, user, team) {
  const teams = await store.teamsOf(user.id);
  return teams.includes(team);
}
