import { HOUR } from '../script.ts';

export type Ago = (ms: number) => string;

export const EPICS = {
  milestones: [
    { id: 'beta', title: 'Private beta' },
    { id: 'launch', title: 'Launch' },
    { id: 'growth', title: 'Growth' },
  ],
  epics: [
    { id: 'CART', title: 'Cart and totals', milestone: 'beta', estimatedHours: 26 },
    { id: 'ACCT', title: 'Accounts', milestone: 'beta', estimatedHours: 14 },
    { id: 'ORD', title: 'Orders', milestone: 'launch', estimatedHours: 40 },
    { id: 'STOCK', title: 'Stock', milestone: 'launch', estimatedHours: 22 },
    { id: 'GIFT', title: 'Gift cards', milestone: 'growth', estimatedHours: 30 },
  ],
};

type Row = [id: string, title: string, phase: string, priority: number, lead: string, movedHoursAgo: number];

const ROWS: Row[] = [
  ['CART-1', 'Keep every amount in cents', 'done', 0, 'Ines', 70],
  ['CART-2', 'Round totals once, after discounts', 'in_progress', 0, 'Ines', 3],
  ['CART-3', 'Refuse expired coupons at checkout', 'testing', 1, 'Tomas', 1],
  ['CART-4', 'Let two coupons share a cart', 'planning', 1, 'Ines', 5],
  ['CART-5', 'Keep a cart across devices', 'planning', 2, 'Yuna', 20],
  ['ACCT-1', 'Sign in by emailed link', 'done', 0, 'Yuna', 160],
  ['ACCT-2', 'Save delivery addresses', 'done', 1, 'Yuna', 120],
  ['ORD-1', 'Page the order list by cursor', 'done', 1, 'Ines', 30],
  ['ORD-2', 'Cancel an order before it ships', 'in_progress', 0, 'Yuna', 6],
  ['ORD-3', 'Refund part of an order', 'tech_review', 1, 'Ines', 9],
  ['ORD-4', 'Email a receipt', 'ready', 2, 'Yuna', 26],
  ['ORD-5', 'Split an order between warehouses', 'planning', 1, 'Rafi', 80],
  ['ORD-6', 'Export orders for the accountant', 'planning', 3, 'Yuna', 12],
  ['STOCK-1', 'Check stock in one query', 'testing', 1, 'Rafi', 4],
  ['STOCK-2', 'Hold stock during checkout', 'tech_review', 0, 'Rafi', 2],
  ['STOCK-3', 'Warn when an item runs low', 'ready', 2, 'Rafi', 55],
  ['GIFT-1', 'Sell gift cards', 'planning', 1, 'Ines', 8],
  ['GIFT-2', 'Pay partly by gift card', 'planning', 2, 'Ines', 8],
  ['GIFT-3', 'Show the balance of a card', 'in_progress', 2, 'Yuna', 10],
];

const PAST_REVIEW = ['ready', 'in_progress', 'testing', 'done'];

function couponDetails(ago: Ago): object {
  return {
    description:
      'A cart takes one coupon today. Support hears daily from people who hold a welcome code and a sale code.',
    tags: ['checkout', 'money'],
    successCriteria: [
      {
        text: 'Two valid coupons both apply',
        testSpec: 'cart.test.ts: 10% and 5.00 off a 60.00 cart',
        approved: true,
        approvedBy: 'Tomas',
      },
      { text: 'The total never drops below zero', testSpec: 'cart.test.ts: coupons worth more than the cart' },
      { text: 'The receipt lists each coupon' },
    ],
    subtasks: [
      { title: 'Store a list of coupons', status: 'done' },
      { title: 'Settle the order in which they apply', status: 'blocked' },
      { title: 'Show both in the summary', status: 'pending' },
    ],
    comments: [{ from: 'Rafi', message: 'Free delivery is a coupon too, so count it in.', timestamp: ago(4 * HOUR) }],
  };
}

export function tickets(ago: Ago): object[] {
  return ROWS.map(([id, title, phase, priority, lead, movedHoursAgo]) => {
    const isReviewed = PAST_REVIEW.includes(phase);
    const epic = id.split('-')[0] ?? '';
    return {
      ...{ id, title, phase, priority: `P${priority}`, lead, epic, version: '0.9', tags: [epic.toLowerCase()] },
      description: `${title}, in the public API and in the shop's own pages.`,
      needsConfirmation: id === 'CART-3',
      movedAt: ago(movedHoursAgo * HOUR),
      updatedAt: ago((movedHoursAgo * HOUR) / 3),
      successCriteria: [
        {
          text: 'Older clients keep working',
          testSpec: `contract.test.ts: ${epic.toLowerCase()} calls of version 0.8`,
          approved: isReviewed,
        },
      ],
      signoffs: [
        { agent: 'Ines', status: 'clear' },
        { agent: 'Tomas', status: isReviewed ? 'clear' : 'needed' },
        { agent: 'Rafi', status: 'watch' },
      ],
      subtasks: [
        { title: 'Write the failing test', status: isReviewed ? 'done' : 'pending' },
        { title: 'Make it pass', status: phase === 'testing' || phase === 'done' ? 'done' : 'pending' },
      ],
      ...(id === 'CART-4' && couponDetails(ago)),
    };
  });
}
