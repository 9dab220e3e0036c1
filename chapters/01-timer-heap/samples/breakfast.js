const cook = (dish, delay) => setTimeout(() => console.log(dish), delay);

cook('eggs', 300);
cook('toast', 100);
cook('tea', 100);
clearTimeout(cook('porridge', 200));
console.log('table laid');
