export interface Order {
  subtotalCents: number;
  member: boolean;
  express: boolean;
}

const FREE_FROM = 5000;
const FEES = { standard: 490, express: 1200, memberExpress: 500 };

export function shippingCents({ subtotalCents, member, express }: Order): number {
  if (member || subtotalCents >= FREE_FROM) return 0;
  if (express) return member ? FEES.memberExpress : FEES.express;
  return FEES.standard;
}
