import { sendLater, sendNow } from "./mailer.js";

const ONE_DAY = 24 * 60 * 60;

export async function signUp(users, outbox, address) {
  const user = await users.create(address);
  await sendNow(outbox, { to: address, template: "welcome" });
  await sendLater(outbox, { to: address, template: "tips" }, ONE_DAY);
  return user;
}
