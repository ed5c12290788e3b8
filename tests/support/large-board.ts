import { Random } from '../../demo-data/random.ts';
import { PHASES } from '../../office/board/words.ts';

const AGENTS = ['Marlo', 'Ines', 'Tomas', 'Rafi', 'Yuna'];
const WORDS = 'the cart order test review stock total refund coupon query fails passes after before once twice'.split(
  ' ',
);

/** Fills a board with tickets in full detail and messages of uneven length. Returns the tickets. */
export function fillBoard(files, { tickets: ticketCount, lines, seed }) {
  const random = new Random(String(seed));
  const words = (least, most) =>
    Array.from({ length: random.within([least, most]) }, () => random.pick(WORDS)).join(' ');
  const time = () => new Date(Date.now() - random.within([0, 3e8])).toISOString();
  const epics = Array.from({ length: Math.ceil(ticketCount / 25) }, (_, at) => {
    return { id: `E-${at}`, title: words(2, 4), milestone: `M${at % 4}`, estimatedHours: random.within([4, 80]) };
  });
  const tickets = Array.from({ length: ticketCount }, (_, at) => ({
    id: `T-${at}`,
    title: words(4, 9),
    phase: at === 0 ? 'planning' : random.pick(PHASES),
    priority: at === 0 ? 'P0' : `P${random.within([1, 3])}`,
    epic: at === 0 ? 'E-0' : random.pick(epics).id,
    lead: random.pick(AGENTS),
    description: words(15, 40),
    tags: [words(1, 1), words(1, 1)],
    updatedAt: time(),
    successCriteria: [1, 2].map(() => ({ text: words(6, 12), testSpec: words(6, 12), approved: true })),
    signoffs: AGENTS.slice(1, 4).map((agent) => ({ agent, status: 'clear' })),
    subtasks: [1, 2].map(() => ({ title: words(3, 6), status: 'pending' })),
  }));
  files.save('epics.json', { epics });
  files.save('tickets.json', { tickets });
  files.save('agents.json', { agents: AGENTS.map((name) => ({ name })) });
  for (let at = 0; at < lines; at += 1000) {
    const batch = Array.from({ length: Math.min(1000, lines - at) }, (_, step) => ({
      from: random.pick(AGENTS),
      to: random.pick(AGENTS),
      channel: random.pick(['planning', 'review', 'build']),
      message: `line ${at + step}: ${words(3, 8 + Math.floor(random.skewed() * 20))}`,
      timestamp: time(),
      refs: { tickets: [random.pick(tickets).id] },
    }));
    files.say(...batch);
  }
  return tickets;
}
