const SUM = 'the balance falls by exactly what was paid, and never below 0';
const FAIR = 'a withdrawal is refused only if there is too little';
const OWN = 'a withdrawal rejects only if its own call fails, and then it does';

module.exports = (rig) => {
  const { check, exported, anytime, service, justAfter } = rig;
  const { start, settle, tell, must } = rig;

  function openBank() {
    let balance = 100;
    let paid = 0;

    function withdraw(name, amount, { mayFail, asWriteEnds } = {}) {
      let hasFailed = false;
      const call = (what, account, reply) => {
        must(account === 'ann', SUM, `${name}'s ${what} is of another account`);
        const done = service(
          reply,
          mayFail && `${name}'s ${what} fails`,
          () => (hasFailed = true),
        );
        if (asWriteEnds && what === 'write') justAfter(done, asWriteEnds);
        return done;
      };
      const db = {
        read: (account) =>
          call('read', account, () => {
            tell(`${name} reads ${balance}`);
            return balance;
          }),
        write: (account, value) =>
          call('write', account, () => {
            tell(`${name} writes ${value}`);
            balance = value;
          }),
      };
      const judge = ({ failed, value }) => {
        must(
          Boolean(failed) === hasFailed,
          OWN,
          `${name} ${failed ? 'rejects' : 'hides the failure'}`,
        );
        must(
          failed || value === true || (value === false && balance < amount),
          FAIR,
          `${name} is not paid ${amount}, though the balance is ${balance}`,
        );
        paid += value ? amount : 0;
      };
      start(name, () => exported('withdraw')(db, 'ann', amount), judge);
    }

    async function audit(rule) {
      await settle(rule);
      must(
        balance === 100 - paid && balance >= 0,
        SUM,
        `${paid} is paid out of 100, and the balance is ${balance}`,
      );
    }
    return { withdraw, audit };
  }

  check('A and B each withdraw 80 of the same 100', async () => {
    const { withdraw, audit } = openBank();
    withdraw('A', 80);
    withdraw('B', 80);
    await audit();
  });

  check("they each withdraw 30, and A's calls may fail", async () => {
    const { withdraw, audit } = openBank();
    withdraw('A', 30, { mayFail: true });
    withdraw('B', 30);
    await audit();
  });

  check('they each withdraw 30, and so does C, at any time', async () => {
    const { withdraw, audit } = openBank();
    withdraw('A', 30);
    withdraw('B', 30);
    anytime(() => {
      tell('C arrives');
      withdraw('C', 30);
    });
    await audit();
  });

  check('C arrives just as a write ends', async () => {
    const { withdraw, audit } = openBank();
    const asWriteEnds = () => {
      tell('just then C arrives');
      withdraw('C', 30);
    };
    withdraw('A', 30, { asWriteEnds });
    withdraw('B', 30);
    await audit();
  });

  check('A asks for too much, or fails, and B comes at any time', async () => {
    const { withdraw, audit } = openBank();
    tell('A asks for 200');
    withdraw('A', 200, { mayFail: true });
    anytime(() => {
      tell('B arrives');
      withdraw('B', 30);
    });
    await audit('after a refusal or a failure, later withdrawals still work');
  });

  check('a read of another account hangs', async () => {
    const { withdraw, audit } = openBank();
    const hang = () => new Promise(() => {});
    tell("a read of Bob's account hangs");
    exported('withdraw')({ read: hang, write: hang }, 'bob', 10);
    withdraw('A', 100);
    await audit('one account never waits for another');
  });
};
