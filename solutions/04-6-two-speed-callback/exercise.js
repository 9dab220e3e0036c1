// Looks up profiles, and remembers those that it has found.
// db.find(id, callback) calls back later, with an error or a profile.

/* Why: a caller writes its next lines for one order. If the callback may come
   before them or after, one of the two cases was never tested. A tick is the
   shortest wait that still lets the caller finish, and the early error needs it
   as much as the cached value does. */
function createProfiles(db) {
  const cache = new Map();

  return function getProfile(id, callback) {
    // BEGIN early
    if (!id) {
      process.nextTick(callback, new Error('no id'));
      return;
    }
    if (cache.has(id)) {
      process.nextTick(callback, null, cache.get(id));
      return;
    }
    // END
    db.find(id, (error, profile) => {
      if (!error) cache.set(id, profile);
      callback(error, profile);
    });
  };
}

module.exports = { createProfiles };
