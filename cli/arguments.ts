import { type Command, InvalidArgumentError } from 'commander';

export function homesOf(program: Command): string[] {
  return program.opts().home ?? [];
}

export function numberUpTo(most: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) > most)
      throw new InvalidArgumentError(`Use a whole number from 0 to ${most}.`);
    return Number(text);
  };
}
