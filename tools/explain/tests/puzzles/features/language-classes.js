class Animal {
  static count = 0
  static #secret = 's'
  static { Animal.ready = true }
  #legs = 4
  kind = this.constructor.name
  constructor(name) { this.name = name; Animal.count++ }
  get legs() { return this.#legs }
  set legs(n) { this.#legs = this.#clamp(n) }
  #clamp(n) { return Math.min(n, 8) }
  speak() { return `${this.name} speaks` }
  static create(name) { return new this(name + Animal.#secret) }
  *[Symbol.iterator]() { yield this.name }
}
class Dog extends Animal {
  #legs = 'its own'
  tricks = []
  speak() { return (() => super.speak())() + ' woof ' + this.#legs }
  static create(name) { return super.create(name.toUpperCase()) }
}
const dog = Dog.create('rex')
dog.legs = 100
console.log(dog, dog.legs, dog.speak(), [...dog], Animal.count, Dog.ready)
console.log(Animal, Dog, class {}, dog instanceof Animal, Object.keys(dog))
try { Dog() } catch (e) { console.log(e.message) }
class Early extends Animal { constructor() { this.x = 1 } }
try { new Early() } catch (e) { console.log(e.name, e.message) }
try { class Bad extends undefined {} } catch (e) { console.log(e.message) }
class Words { static = 1; get = 2; async() { return 3 } }
console.log(new Words(), new Words().async())
