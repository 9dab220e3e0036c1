// Settles as `request` does, or rejects if that takes more than `ms`.

function withDeadline(request, ms) {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new Error('timed out'));
    const timer = setTimeout(giveUp, ms);

    request.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

module.exports = { withDeadline };
