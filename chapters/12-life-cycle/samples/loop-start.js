const report = (where) => () => {
  const started = performance.nodeTiming.loopStart !== -1;

  console.log(`${where}: ${started ? 'started' : 'not yet'}`);
};

setImmediate(report('immediate'));
process.nextTick(report('tick'));
report('script')();
