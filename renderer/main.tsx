import { render } from 'preact';
import { App } from './shell/app.tsx';
import { addFont, followDocument } from './shell/document.ts';
import { keepFocus } from './shell/focus.ts';
import { listenForShortcuts } from './shell/keys.ts';
import { clearFilterWithLens } from './state/filter.ts';
import { connect } from './state/link.ts';
import { followOffice } from './state/office.ts';
import { followDepartures } from './state/selection.ts';
import { followStoredSettings } from './state/settings.ts';

addFont();
followStoredSettings();
followOffice();
followDepartures();
clearFilterWithLens();
followDocument();
void connect();

render(<App />, document.body);
keepFocus();
listenForShortcuts();
