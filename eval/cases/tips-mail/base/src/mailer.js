/** Sends at once. Rejects where the mail server is down. */
export async function sendNow(outbox, mail) {
  await outbox.deliver(mail);
}

/** Stores the mail for the worker, which sends what is due. `delay` is in seconds. */
export async function sendLater(outbox, mail, delay) {
  await outbox.store({ ...mail, due: Date.now() + delay * 1000 });
}
