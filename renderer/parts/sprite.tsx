import type { JSX } from 'preact';
import type { Picture } from '../scene/pictures.ts';

/** Always decoration: words beside it say the same. */
export function Sprite({ picture, scale = 1 }: { picture: Picture; scale?: number }): JSX.Element {
  return <img class="sprite" alt="" src={picture.url} width={picture.width * scale} height={picture.height * scale} />;
}
