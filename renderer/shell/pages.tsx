import type { ComponentType, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { PageName } from '../state/page.ts';

type OtherPage = Exclude<PageName, 'office'>;

/** Each page is loaded when it is first opened, with its styles, words and libraries. */
const LOADERS: Record<OtherPage, () => Promise<{ Page: ComponentType }>> = {
  replay: () => import('../replay/page.tsx'),
  history: () => import('../history/page.tsx'),
  changes: () => import('../changes/page.tsx'),
  board: () => import('../board/page.tsx'),
  share: () => import('../share/page.tsx'),
  doctor: () => import('../doctor/page.tsx'),
};

export function PageSlot({ name }: { name: OtherPage }): JSX.Element {
  const [loaded, setLoaded] = useState<{ Page: ComponentType }>();
  useEffect(() => void LOADERS[name]().then(setLoaded), [name]);
  return (
    <main class="page" data-page={name}>
      {loaded && <loaded.Page />}
    </main>
  );
}
