async function fetchPrice() {
  try {
    const price = await Promise.reject('the shop is shut');
    console.log('price:', price);
  } catch (reason) {
    console.log('caught:', reason);
  }
}

fetchPrice();
console.log('script ends');
