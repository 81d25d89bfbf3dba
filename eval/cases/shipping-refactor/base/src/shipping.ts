export interface Order {
  subtotalCents: number;
  member: boolean;
  express: boolean;
}

export function shippingCents(order: Order): number {
  if (order.express) {
    if (order.member) return 500;
    return 1200;
  }
  if (order.member) return 0;
  if (order.subtotalCents >= 5000) return 0;
  return 490;
}
