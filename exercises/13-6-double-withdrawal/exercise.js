// db.read(account) promises a balance; db.write(account, balance) stores one.

async function withdraw(db, account, amount) {
  const balance = await db.read(account);

  if (balance < amount) return false;
  await db.write(account, balance - amount);
  return true;
}

module.exports = { withdraw };
