import type { JSX } from 'preact';
import { isLost } from '../state/link.ts';
import { Announcer } from './announcer.tsx';
import { Banner } from './banner.tsx';
import { Floor } from './floor.tsx';
import { Header } from './header.tsx';
import { Side } from './side.tsx';

export function App(): JSX.Element {
  return (
    <div class="app" data-stale={isLost.value}>
      <Header />
      <Banner />
      <Floor />
      <Side />
      <Announcer />
    </div>
  );
}
