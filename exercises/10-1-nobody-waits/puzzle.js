async function washUp() {
  await ['cup', 'pan'].forEach(async (dish) => {
    console.log(`wash-${dish}`);
    await null;
    console.log(`rinse-${dish}`);
    await null;
    console.log(`dry-${dish}`);
  });
  console.log('done');
}

washUp();
process.nextTick(() => console.log('tick'));
console.log('leave');
