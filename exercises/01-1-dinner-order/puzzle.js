const serve = (dish, delay) => setTimeout(() => console.log(dish), delay);

serve('soup', 300);
const rice = serve('rice', 400);

setTimeout(() => {
  console.log('salad');
  clearTimeout(rice);
  serve('cake', 250);
}, 100);

serve('bread', 100);
console.log('menu');
