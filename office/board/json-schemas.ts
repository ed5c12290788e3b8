import { z } from 'zod';
import { CONTRACT, FILE_NAMES, type FileName } from './contract.ts';

export function schemaFileOf(name: FileName): string {
  return name.replace(/\.\w+$/, '.schema.json');
}

/** By file name. They give the plain form of each file: Bullpen also reads looser ones. */
export function jsonSchemas(): Record<string, object> {
  return Object.fromEntries(
    FILE_NAMES.map((name) => {
      const { $schema, ...schema } = z.toJSONSchema(CONTRACT[name], { io: 'input' });
      return [
        schemaFileOf(name),
        { $schema, title: name.endsWith('.ndjson') ? `One line of ${name}` : name, ...schema },
      ];
    }),
  );
}
