let total = 0
const add = async (n) => { total += await n; return total }
Promise.all([add(1), add(2)]).then((r) => console.log(r, total))
;(async () => {
  const o = { a: await 1, [await 'b']: [await 2, ...(await [3])] }
  const { c = await 4 } = o
  console.log(o, c, `${await 5}${await 6}`, (await 0) || (await 7), Math.max(await 8, await 9))
  for (let i = await 0; i < (await 2); i += await 1) setImmediate(() => console.log('i', i))
  switch (await 'k') { case await 'k': console.log('matched') }
})()
