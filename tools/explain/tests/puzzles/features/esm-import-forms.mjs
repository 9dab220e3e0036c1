console.log(typeof readFile, this, typeof require, typeof __filename)
import fs, { readFile, promises as fsp } from 'fs'
import * as timers from 'node:timers/promises'
import EventEmitter, { once } from 'events'
import { nextTick } from 'node:process'
import 'util'
export const answer = 42
export default function main() { return fs.readFile === readFile }
export { fsp }
nextTick(() => console.log('tick'))
const e = new EventEmitter()
timers.setTimeout(5).then(() => e.emit('go', main()))
console.log(await once(e, 'go'), (await fsp.readFile(import.meta.filename, 'utf8')).slice(0, 7))
