import type { MachineDetails } from '../../api/remote.ts';
import { MINUTE_MS } from '../../office/clock.ts';
import { EMPTY_OFFICE } from '../../office/state.ts';
import type { Entry, Listed } from '../../readers/remote/machines.ts';
import { Machine, type Surroundings } from './machine.ts';
import { lastingId, saveMachine } from './machine-files.ts';

/** Whatever wants the history has it saved first, so this only bounds what is held in memory. */
const SAVES_EVERY_MS = 5 * MINUTE_MS;

/** The links to all the machines that are listed. */
export class Fleet {
  readonly machines = new Map<string, Machine>();
  readonly #around: Surroundings;
  readonly #saver = setInterval(() => this.save(), SAVES_EVERY_MS).unref();

  constructor(around: Surroundings) {
    this.#around = around;
  }

  follow(listed: readonly Listed[]): void {
    for (const [id, machine] of this.machines) {
      const entry = listed.find((each) => each.id === id)?.entry;
      if (JSON.stringify(entry) === JSON.stringify(machine.entry)) continue;
      this.machines.delete(id);
      void machine.close();
    }
    for (const { id, entry } of listed) {
      if (!entry || this.machines.has(id)) continue;
      const machine = new Machine(id, entry, this.#around);
      this.machines.set(id, machine);
      machine.connect();
    }
  }

  async save(): Promise<void> {
    await Promise.all([...this.machines.values()].map((machine) => machine.save()));
  }

  async close(): Promise<void> {
    clearInterval(this.#saver);
    await Promise.all([...this.machines.values()].map((machine) => machine.close()));
  }
}

/** Links to one machine for just long enough to say how that went. With a history, that is brought up to date. */
export async function visitOnce(
  id: string,
  entry: Entry,
  around: Pick<Surroundings, 'dataFolder' | 'history'>,
): Promise<MachineDetails> {
  let check = (): void => {};
  const machine = new Machine(id, entry, { ...around, office: () => EMPTY_OFFICE, emit: () => check() });
  await new Promise<void>((resolve) => {
    check = () => (around.history ? machine.history !== 'coming' : machine.details.state !== 'connecting') && resolve();
    machine.connect();
  });
  const outcome = machine.details;
  await machine.close();
  return outcome;
}

/** Saves a new machine if its link works. Throws `WrongEntry` if it turns out to be one that is watched already. */
export async function tryAndSave(dataFolder: string, newId: string, entry: Entry): Promise<MachineDetails> {
  const outcome = await visitOnce(newId, entry, { dataFolder });
  if (outcome.state !== 'live') return outcome;
  const id = lastingId(dataFolder, newId);
  saveMachine(dataFolder, id, entry);
  return { ...outcome, id };
}
