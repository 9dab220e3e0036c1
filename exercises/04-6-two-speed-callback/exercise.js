// Looks up profiles, and remembers those that it has found.
// db.find(id, callback) calls back later, with an error or a profile.

function createProfiles(db) {
  const cache = new Map();

  return function getProfile(id, callback) {
    if (!id) {
      callback(new Error('no id'));
      return;
    }
    if (cache.has(id)) {
      callback(null, cache.get(id));
      return;
    }
    db.find(id, (error, profile) => {
      if (!error) cache.set(id, profile);
      callback(error, profile);
    });
  };
}

module.exports = { createProfiles };
