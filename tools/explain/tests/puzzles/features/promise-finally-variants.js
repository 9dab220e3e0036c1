const beat = async () => { for (let i = 1; i < 7; i++) { await 0; console.log('~' + i) } }
beat()
Promise.resolve('kept').finally((...a) => a.length).then(console.log)
Promise.reject('lost').finally(() => { throw 'replaced' }).catch(console.log)
Promise.resolve('lost').finally(() => Promise.reject('late')).catch(console.log)
Promise.resolve('thenable').finally(() => ({ then: (ok) => ok() })).then(console.log)
Promise.resolve('no handler').finally().then(console.log)
Promise.resolve('slow').finally(() => new Promise((ok) => setTimeout(ok, 5))).then(console.log)
