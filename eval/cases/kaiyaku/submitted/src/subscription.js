/** 解約後の契約を返す。二度呼んでも結果は変わらない。 */
export function cancel(subscription, now) {
  if (subscription.cancelledAt != null) return subscription;
  return {
    ...subscription,
    autoRenew: false,
    cancelledAt: now,
    accessUntil: Math.min(subscription.accessUntil, now),
  };
}
