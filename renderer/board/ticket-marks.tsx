import type { JSX } from 'preact';
import { useEffect, useReducer } from 'preact/hooks';
import type { TicketRow } from '../../office/board/views.ts';
import { UNMOVED_AFTER_MS } from '../../office/board/words.ts';
import { Age } from '../parts/age.tsx';
import { labels } from './state.ts';

/** A ticket gets its mark when the time comes, also if nothing is saved then. */
function useIsUnmoved({ phase, movedAt }: TicketRow): boolean {
  const [, render] = useReducer<number, void>((count) => count + 1, 0);
  const leftMs = phase === 'done' || movedAt === undefined ? Number.NaN : movedAt + UNMOVED_AFTER_MS - Date.now();
  useEffect(() => {
    if (!(leftMs > 0)) return;
    const timer = setTimeout(render, Math.min(leftMs, UNMOVED_AFTER_MS));
    return () => clearTimeout(timer);
  });
  return leftMs <= 0;
}

export function TicketMarks({ ticket }: { ticket: TicketRow }): JSX.Element {
  const { question, confirm, unmovedFor } = labels.value.tickets;
  const isUnmoved = useIsUnmoved(ticket);
  return (
    <>
      {ticket.hasQuestion && (
        <span class="tag" data-state="needsAnswer">
          {question}
        </span>
      )}
      {ticket.needsConfirmation && (
        <span class="tag" data-state="yourTurn">
          {confirm}
        </span>
      )}
      {isUnmoved && (
        <span class="pill" data-tone="open">
          <Age sinceMs={ticket.movedAt ?? 0} say={unmovedFor} />
        </span>
      )}
    </>
  );
}
