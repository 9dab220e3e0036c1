import { fileURLToPath } from 'node:url';
import { basename, dirname, join } from 'node:path';
import { readFile } from 'node:fs/promises';
const file = fileURLToPath(import.meta.url);
const text = await readFile(join(dirname(file), basename(file)), 'utf8');
console.log(text.slice(0, 6), dirname('a'), dirname('/a'), dirname(''), basename('a/b.js'));
