/** E5, then A5. */
const NOTES_HZ = [659.25, 880];
const APART_SECONDS = 0.13;
const RINGS_SECONDS = 0.45;
const LOUDEST = 0.12;

export function chime(): void {
  const context = new AudioContext();
  NOTES_HZ.forEach((frequency, index) => {
    const startsAt = context.currentTime + index * APART_SECONDS;
    const note = new OscillatorNode(context, { frequency });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain
      .setValueAtTime(0, startsAt)
      .linearRampToValueAtTime(LOUDEST, startsAt + 0.015)
      .exponentialRampToValueAtTime(0.0001, startsAt + RINGS_SECONDS);
    note.connect(volume).connect(context.destination);
    note.start(startsAt);
    note.stop(startsAt + RINGS_SECONDS);
  });
  // An open context keeps an audio thread busy. A note never reports its end on a machine with no sound.
  setTimeout(() => context.close(), 1500);
}
