// Settles as `request` does, or rejects if that takes more than `ms`.

/* Why: an overdue timer says that time has passed, and not that anyone has
   looked for the reply. After a stall the timers pass can come before the next
   poll. The check phase always follows a poll, so by then a reply that was
   waiting has settled the promise, and the late reject() does nothing. */
function withDeadline(request, ms) {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new Error('timed out'));
    // BEGIN timer
    const timer = setTimeout(() => setImmediate(giveUp), ms);
    // END

    request.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

module.exports = { withDeadline };
