import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { DEFAULT_GUEST_PORT, type DoorStatus } from '../../api/share.ts';
import { bridge, windowBridge } from '../bridge.ts';
import { Sprite } from '../parts/sprite.tsx';
import { CommandToCopy } from '../queue/command-to-copy.tsx';
import { spritePicture } from '../scene/pictures.ts';
import { Field, Form, useAction, Warning } from './form.tsx';
import { labels } from './labels.ts';

export function ClosedDoor(): JSX.Element {
  const { door } = labels.value;
  const [port, setPort] = useState(DEFAULT_GUEST_PORT);
  return (
    <section class="box share-hero">
      <Sprite picture={spritePicture('door.closed')} scale={3} />
      <div>
        <h2>{door.off}</h2>
        <p>{door.about}</p>
        <small>{door.tailscale}</small>
        <CommandToCopy command={`tailscale serve --bg ${port}`} subject="Tailscale" />
        <small>{door.ssh}</small>
        <CommandToCopy command={`ssh -N -L ${port}:127.0.0.1:${port} DESK`} subject="SSH" />
        {windowBridge && (
          <Form submit={door.turnOn} onSubmit={(field) => bridge.call('openDoor', { address: field('address'), port })}>
            <Field label={door.address} name="address" placeholder="https://desk.example.ts.net" />
            <Field
              label={door.port}
              type="number"
              min={1}
              max={65_535}
              defaultValue={DEFAULT_GUEST_PORT}
              onInput={({ currentTarget }) => setPort(currentTarget.valueAsNumber || DEFAULT_GUEST_PORT)}
            />
          </Form>
        )}
      </div>
    </section>
  );
}

export function OpenDoor({ status }: { status: DoorStatus }): JSX.Element {
  const { door } = labels.value;
  const [run, warning] = useAction();
  return (
    <>
      <section class="box open-door">
        <Sprite picture={spritePicture('door.open')} />
        <div class="fill">
          <h2>{door.on}</h2>
          <p>
            <code>{status.address}</code> <small>{door.leadsTo}</small> <code>127.0.0.1:{status.port}</code>
          </p>
          {status.state === 'waiting' && !windowBridge && <small>{door.waiting}</small>}
        </div>
        {windowBridge && (
          <button type="button" class="button" onClick={() => run(() => bridge.call('closeDoor', {}))}>
            {door.turnOff}
          </button>
        )}
      </section>
      {status.code && <Warning>{door.blocked(status.code)}</Warning>}
      {status.unencrypted && <Warning>{door.unencrypted}</Warning>}
      {warning}
    </>
  );
}
