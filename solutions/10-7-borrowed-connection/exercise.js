// Lends a connection from the pool to work(connection), which is usually async.

/* Why: a bare return leaves the try at once, with the work only begun, and the
   pool lends the connection to someone else. With await, the function is still
   inside the try when the work ends. Outside a try the two differ only in
   timing, which is how the word came to look redundant. */
async function withConnection(pool, work) {
  // BEGIN lend
  const connection = await pool.acquire();

  try {
    return await work(connection);
  } finally {
    pool.release(connection);
  }
  // END
}

module.exports = { withConnection };
