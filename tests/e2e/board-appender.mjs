// A busy agent: appends numbered lines, one write each. It holds the last fifth back until the owner has answered.
import { appendFileSync, readFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';

const [chat, count] = [process.argv[2], Number(process.argv[3])];
let isAnswered = false;
for (let number = 0; number < count; number++) {
  appendFileSync(
    chat,
    `${JSON.stringify({ from: 'Rafi', message: `Line ${number} ${'ü'.repeat(number % 90)}`, number })}\n`,
  );
  if (number % 10 === 0) await pause(3);
  if (isAnswered || number < count * 0.8) continue;
  isAnswered = readFileSync(chat, 'utf8').includes('"resolved"');
  await pause(20);
}
