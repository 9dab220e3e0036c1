const slow = (v) => new Promise((r) => setTimeout(r, 5, v))
;(async () => {
  console.log([1, 2].map(async (x) => x), [1, 2].filter(async () => false))
  console.log(await [1, 2, 3].reduce(async (sum, x) => (await sum) + (await slow(x)), 0))
  console.log(await Promise.all([1, 2].map(slow)))
})()
