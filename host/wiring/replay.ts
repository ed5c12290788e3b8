import type { CallInput } from '../../api/calls.ts';
import type { ReplayAnswers } from '../../api/replay.ts';
import type { StoreFault } from '../../api/store.ts';
import { MINUTE_MS } from '../../office/clock.ts';
import type { Period } from '../../office/replay-types.ts';
import { pidExists } from '../../readers/liveness/system.ts';
import { thisDesk } from '../desk.ts';
import type { Recorder } from '../recorder/recorder.ts';
import type { CallContext, Source, SourceContext } from '../source.ts';
import { isDamage } from '../store/faults.ts';
import { openedOffice } from './opened-office.ts';

const WORTH_A_SUMMARY_MS = 5 * MINUTE_MS;

export function replaySource(context: SourceContext): Source & { flush(): Promise<void> } {
  const { storeFile, office, emit } = context;
  let recorder: Recorder | undefined;
  let lastAbsence: Period | undefined;
  let storeFault: StoreFault | undefined;
  let stopListening: (() => void) | undefined;
  let isClosed = false;

  async function loadOpener() {
    const { openStore } = await import('../store/open.ts');
    return () => openStore(storeFile, { waitsMs: 0 });
  }

  /** Where there are pages, the store's source reads all of it anyway. Under `watch`, nobody else opens it. */
  async function setAsideIfDamaged(error: unknown, identity: bigint | undefined): Promise<void> {
    const { identityOf, setAside } = await import('../store/open.ts');
    if (context.hasPages || !isDamage(error) || identityOf(storeFile) !== identity) return;
    storeFault = { cause: 'setAside', file: setAside(storeFile) };
    emit([]);
  }

  return {
    async watch() {
      const { Recorder } = await import('../recorder/recorder.ts');
      if (isClosed) return;
      recorder = new Recorder({
        storeFile,
        loadOpener,
        onFault: setAsideIfDamaged,
        desk: thisDesk,
        isRunning: pidExists,
        office,
        emit,
      });
      stopListening = thisDesk.onReturn((absence) => {
        recorder?.backlog.noteAbsence(absence);
        if (absence.toMs - absence.fromMs < WORTH_A_SUMMARY_MS) return;
        lastAbsence = absence;
        emit([]);
      });
    },
    async close() {
      isClosed = true;
      stopListening?.();
      recorder?.close();
    },
    status: () => ({ lastAbsence, ...(storeFault && { storeFault }) }),
    onEvents: (events) => recorder?.backlog.noteEvents(events),
    onSnapshot: (snapshot) => recorder?.backlog.noteItems(snapshot),
    flush: async () => recorder?.flush(),
  };
}

export function replayCalls({ feeds }: CallContext): ReplayAnswers {
  const run = async <Name extends keyof ReplayAnswers>(name: Name, { lens, fromMs, toMs }: CallInput<Name>) => {
    const office = await openedOffice(feeds, lens.demo);
    const latest = feeds.running(lens.demo)?.latest;
    await office.sources.replay.flush();
    const maskAfter = lens.mask ? (latest?.teams.map(({ project }) => project) ?? []) : undefined;
    return office.sources.store.run(name, { fromMs, toMs: Math.min(toMs, Date.now()), maskAfter });
  };
  return { replay: (input) => run('replay', input), awaySummary: (input) => run('awaySummary', input) };
}
