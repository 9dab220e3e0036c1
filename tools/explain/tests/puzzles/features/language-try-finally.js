function a() { try { return 'try' } finally { console.log('cleanup') } }
function b() { try { throw 1 } finally { return 'finally wins' } }
function c() {
  for (let i = 0; i < 3; i++) {
    try { try { if (i === 0) continue; if (i === 1) break } finally { console.log('inner', i) } } finally { console.log('outer', i) }
  }
  try { try { throw new Error('x') } catch ({ message }) { throw message + '!' } finally { console.log('between') } } catch (e) { return e }
}
function d() { for (;;) try { return 1 } finally { break } return 2 }
console.log(a(), b(), c(), d())
try { null.x = 1 } catch { console.log('no binding') }
const closable = { [Symbol.iterator]: () => ({ next: () => ({ value: 1 }), return() { console.log('return'); throw 'from return' } }) }
try { for (const v of closable) throw 'from body' } catch (e) { console.log(e) }
try { for (const v of closable) break } catch (e) { console.log(e) }
