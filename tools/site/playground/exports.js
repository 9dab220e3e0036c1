/** @file Goes inside Emscripten's module, and calls its functions on strings. */

function copyToHeap(text) {
  const bytes = new TextEncoder().encode(`${text}\0`);
  const address = _malloc(bytes.length);
  HEAPU8.set(bytes, address);
  return address;
}

Module['callForJson'] = (name, inputs) => {
  const isText = (index) => typeof inputs[index] === 'string';
  const passed = inputs.map((input, i) =>
    isText(i) ? copyToHeap(input) : input,
  );
  const result = Module[`_${name}`](...passed);
  const json = new TextDecoder().decode(
    HEAPU8.slice(result, HEAPU8.indexOf(0, result)),
  );
  [...passed.filter((_, i) => isText(i)), result].forEach((at) => _free(at));
  return json;
};
