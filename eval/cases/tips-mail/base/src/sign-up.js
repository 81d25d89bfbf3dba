import { sendNow } from "./mailer.js";

export async function signUp(users, outbox, address) {
  const user = await users.create(address);
  await sendNow(outbox, { to: address, template: "welcome" });
  return user;
}
