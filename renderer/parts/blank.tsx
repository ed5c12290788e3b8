import type { ComponentChildren, JSX } from 'preact';
import { spritePicture } from '../scene/pictures.ts';
import { Sprite } from './sprite.tsx';
import './blank.css';

interface Props {
  title: string;
  text?: ComponentChildren;
  sprite?: string;
  /** What can be done about it. */
  children?: ComponentChildren;
}

/** What a page shows when it has nothing to show. */
export function Blank({ title, text, sprite = 'whiteboard.stand', children }: Props): JSX.Element {
  return (
    <div class="blank">
      <Sprite picture={spritePicture(sprite)} scale={3} />
      <h2>{title}</h2>
      {text && <p>{text}</p>}
      {children}
    </div>
  );
}
