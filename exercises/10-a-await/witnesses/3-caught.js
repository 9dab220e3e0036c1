// Rule: a rejection is thrown at the await, and a throw rejects the call's
// promise and no other.
process.on('unhandledRejection', () => console.log('unhandled'));
async function rethrow() {
  try {
    await Promise.reject('no');
  } catch (reason) {
    throw `still ${await reason}`;
  }
}
rethrow().catch(console.log);
