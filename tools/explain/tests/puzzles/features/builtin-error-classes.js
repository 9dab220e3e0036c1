class HttpError extends Error {
  constructor(status) { super(`status ${status}`, { cause: 'network' }); this.name = 'HttpError'; this.status = status }
}
const e = new HttpError(404)
console.log(e instanceof Error, e instanceof HttpError, e.message, e.cause, String(e), Object.keys(e), JSON.stringify(e))
for (const E of [Error, TypeError, RangeError, SyntaxError, ReferenceError]) console.log(`${E('m')}`, new E().message === '', E.name)
const all = new AggregateError([1, 2], 'both')
console.log(all.errors, all.message, all instanceof Error, e.stack.split('\n')[0])
