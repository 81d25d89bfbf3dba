import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

const ATTEMPTS = 3;

export async function chargeOrder(gateway, order) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await gateway.charge({ card: order.card, cents: order.cents, idempotencyKey: randomUUID() });
    } catch (error) {
      if (error.code !== "ETIMEDOUT" || attempt === ATTEMPTS) throw error;
      await sleep(100 * 2 ** attempt);
    }
  }
}
