// db.read(account) promises a balance; db.write(account, balance) stores one.

/* Why: each await ends a run of code, and another request can run before the
   next begins. So the check and the act must be made into one turn at the
   account. The map holds the end of each account's line. A newcomer joins it
   with no await in between, and only the last to leave removes it. */
// BEGIN withdraw
const lines = new Map();

function withdraw(db, account, amount) {
  const ahead = lines.get(account) ?? Promise.resolve();
  const result = ahead.then(() => withdrawAlone(db, account, amount));
  const leave = () => {
    if (lines.get(account) === end) lines.delete(account);
  };
  const end = result.then(leave, leave);

  lines.set(account, end);
  return result;
}

async function withdrawAlone(db, account, amount) {
  const balance = await db.read(account);

  if (balance < amount) return false;
  await db.write(account, balance - amount);
  return true;
}
// END

module.exports = { withdraw };
