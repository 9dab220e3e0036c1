function debounce(f, ms) { let timer; return function () { clearTimeout(timer); timer = setTimeout(() => f.apply(this, arguments), ms) } }
const save = debounce((text) => console.log('saved', text), 100)
;[['a', 0], ['ab', 40], ['abc', 80], ['abcd', 260]].forEach(([text, at]) => setTimeout(save, at, text))
