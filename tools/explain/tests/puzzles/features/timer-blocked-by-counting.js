setTimeout(() => console.log('timeout'), 20);
setImmediate(() => console.log('immediate'));
let n = 0;
const limit = 3e8;
while (n < limit) { n++; }
for (var i = 2; i <= 10.5; ++i);
for (var j = 0.5; j < 3; j++) {}
for (var k = 9; k < 3; k++) {}
for (var s = '1'; s < 4; s++) {}
console.log(n, i, j, k, s);
