import { SECRET } from '../support/logs.ts';

const NAMES = ['__proto__', 'constructor', 'toString', 'hasOwnProperty', '', '../..', '\u001b[2J', '\ud800'];
const NUMBERS = [0, -1, 0.5, 2 ** 53, 1e308, -1e308];
const TIMES = ['+275760-09-13T00:00:00.000Z', '2999-01-01T00:00:00Z', '1970-01-01T00:00:00Z', '0001-01-01', 'soon'];
/** Not names: a command under the name of a delegation would rightly be shown as its label. */
const SWAPPED = /(id|timestamp|ordinal|status|reason|origin|source)$/i;
/** Stands for what `JSON.stringify` cannot write. */
const DEEP = 'DEEPLY-NESTED';

/** Every place in a record that holds a value, as its holder and its key. */
function placesIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

function put(holder, key, value) {
  Object.defineProperty(holder, key, { value, enumerable: true, configurable: true, writable: true });
}

/** Content goes only where no metadata can be: a label that holds it is rightly shown. */
function oddValue(random) {
  const values = [null, true, [], {}, [null], [SECRET], { [SECRET]: SECRET }, { toString: SECRET }, [{ type: SECRET }]];
  const long = random.pick(['x', '\\', '"', '<', ' ', 'tools.', 'é']).repeat(random.within([300, 30_000]));
  return random.pick([...values, random.pick(NAMES), random.pick(NUMBERS), random.pick(TIMES), long, DEEP]);
}

const FIELD_CHANGES = [
  (holder, key) => delete holder[key],
  (holder, key, random) => put(holder, key, oddValue(random)),
  (holder, key, random) => put(holder, key, oddValue(random)),
  (holder, key, random) =>
    put(holder, key, typeof holder[key] === 'number' ? random.pick(NUMBERS) : random.pick(NAMES)),
  (holder, key) => put(holder, key, [holder[key]]),
  (holder, key, random) => put(holder, random.pick([`${key}2`, SECRET, ...NAMES]), holder[key]) ?? delete holder[key],
  (holder) => put(holder, 'type', SECRET),
  (holder, _key, random) => put(holder, 'timestamp', random.pick(TIMES)),
  // A value of the same field elsewhere makes loops of parents, and times and states out of order.
  (holder, key, random, others) => {
    const namesakes = placesIn(JSON.parse(random.pick(others))).filter(([, each]) => each === key);
    if (namesakes.length > 0 && SWAPPED.test(key)) put(holder, key, random.pick(namesakes)[0][key]);
  },
];

function changeFields(line, random, others) {
  const record = JSON.parse(line);
  for (let left = random.within([1, 3]); left > 0 && placesIn(record).length > 0; left--) {
    random.pick(FIELD_CHANGES)(...random.pick(placesIn(record)), random, others);
  }
  const depth = random.pick([50, 50, 50, 10_000]);
  return Buffer.from(JSON.stringify(record).replaceAll(`"${DEEP}"`, '['.repeat(depth) + ']'.repeat(depth)));
}

const BYTE_CHANGES = [
  (bytes, at) => bytes.subarray(0, at),
  (bytes, at) => bytes.subarray(at),
  (bytes, at, random) => Buffer.from(bytes).fill(random.pick([0, 10, 13, 34, 92, 123, 125, 0xc3, 0xff]), at, at + 1),
  (bytes) => Buffer.concat([bytes, Buffer.from('\n'), bytes]),
  (bytes) => Buffer.concat([Buffer.from('\ufeff'), bytes, Buffer.from('\r')]),
];

/** One record, changed in its fields or in its bytes. `others` are the records of its file. */
export function mutate(line, random, others) {
  if (random.fraction() < 0.8) return changeFields(line, random, others);
  const bytes = Buffer.from(line);
  return random.pick(BYTE_CHANGES)(bytes, random.within([0, bytes.length - 1]), random);
}
