let user;

function handle(name) {
  user = name;
  setTimeout(() => console.log(`${name}'s card is charged to ${user}`), 10);
}

handle('Alice');
handle('Bob');
