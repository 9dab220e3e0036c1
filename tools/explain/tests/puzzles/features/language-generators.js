function* inner() { const got = yield 'i1'; try { yield got } finally { console.log('inner done') } return 'ir' }
function* outer(first = console.log('parameters at once')) { const r = yield* inner(); yield r; yield* [1, 2] }
const g = outer()
console.log(g, g.next('lost'), g.next('sent'), g.next(), [...g], g.next())
const h = outer(0); h.next(); h.next()
console.log(h.return('early'), h.next())
function* catcher() { while (true) try { console.log('got', 1 + (yield)) } catch (e) { console.log('caught', e) } }
const c = catcher(); c.next(); c.next(1); c.throw('ball'); console.log(c.return(1))
try { catcher().throw('unstarted') } catch (e) { console.log(e) }
function* stubborn() { try { yield 1 } finally { yield 'not yet' } }
const s = stubborn(); s.next(); console.log(s.return('r'), s.next())
const self = (function* () { self.next() })()
try { self.next() } catch (e) { console.log(e.message) }
