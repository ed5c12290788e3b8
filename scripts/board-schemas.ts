// Writes schemas/board/ from the contract: npx tsx scripts/board-schemas.ts && npm run format
import { writeFileSync } from 'node:fs';
import { jsonSchemas } from '../office/board/json-schemas.ts';

for (const [file, schema] of Object.entries(jsonSchemas())) {
  writeFileSync(new URL(`../schemas/board/${file}`, import.meta.url), `${JSON.stringify(schema, null, 2)}\n`);
}
