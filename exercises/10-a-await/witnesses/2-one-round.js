// Rule: a settled promise resumes the body in one round.
(async () => console.log(await Promise.resolve('awaited')))();
Promise.resolve('round1').then(console.log).then(() => console.log('round2'));
