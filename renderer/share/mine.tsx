import type { JSX } from 'preact';
import { bridge, windowBridge } from '../bridge.ts';
import { ClosedDoor, OpenDoor } from './door.tsx';
import { Warning } from './form.tsx';
import { Grants } from './grants.tsx';
import { labels } from './labels.ts';
import { usePolled } from './use-polled.ts';

/** Who may look in on this office. */
export function Mine(): JSX.Element {
  const { result, failed } = usePolled((input) => bridge.call('sharing', input));
  const { door, grants = [] } = result ?? {};
  // The lists stay up while the mask changes, or a code that is being shown would be lost.
  const isIdle = result !== undefined && !door && grants.length === 0;
  return (
    <>
      {failed && <Warning>{labels.value.failed}</Warning>}
      {result && (door ? <OpenDoor status={door} /> : <ClosedDoor />)}
      {!isIdle && (
        <div class="share-columns" hidden={!result}>
          <Grants kind="phone" all={grants} mayAdd={Boolean(door && windowBridge)} />
          <Grants kind="link" all={grants} mayAdd={Boolean(door && windowBridge)} />
        </div>
      )}
    </>
  );
}
