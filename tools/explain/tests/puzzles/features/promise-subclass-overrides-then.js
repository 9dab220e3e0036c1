class MyP extends Promise { then(a,b){ console.log('then called'); return super.then(a,b) } }
const p=MyP.resolve(1); console.log(p instanceof MyP, p)
;(async()=>{ await p; console.log('after') })()
Promise.resolve().then(()=>console.log(1)).then(()=>console.log(2)).then(()=>console.log(3)).then(()=>console.log(4))
