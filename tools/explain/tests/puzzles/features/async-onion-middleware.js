const compose = (layers) => (context) => {
  const run = (i) => (i < layers.length ? Promise.resolve(layers[i](context, run.bind(null, i + 1))) : Promise.resolve())
  return run(0)
}
const layer = (n, waits) => async (log, next) => { log.push(n); waits ? await next() : next(); await null; log.push(-n) }
const log = []
compose([layer(1, true), layer(2, false), layer(3, true)])(log).then(() => console.log(log))
setImmediate(() => console.log(log.join()))
