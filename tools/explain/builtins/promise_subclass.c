/*
 * What Promise's methods do for a subclass. They make each new promise with the
 * subclass's constructor, and call its `then`. Chapter 9 still does the
 * waiting.
 */
#include "builtins/builtins.h"

/* `react` is the `then` of Promise itself, as a function of three arguments. */
static const char source[] =
    "return (react) => {"
    "  const isFunction = (value) => typeof value === 'function';"
    "  const rethrow = (reason) => { throw reason; };"
    "  const defer = (Class) => {"
    "    let resolve, reject;"
    "    const promise = new Class((...pair) => { [resolve, reject] = pair });"
    "    if (!isFunction(resolve) || !isFunction(reject)) throw new TypeError("
    "      'Promise resolve or reject function is not callable');"
    "    return { promise, resolve, reject };"
    "  };"
    "  const attempt = ({ promise, resolve, reject }, work, ...given) => {"
    "    try { resolve(work(...given)); } catch (reason) { reject(reason); }"
    "    return promise;"
    "  };"
    "  const adopt = (Class, value) =>"
    "    value instanceof Promise && value.constructor === Class"
    "      ? value : attempt(defer(Class), () => value);"
    "  return {"
    "    then(onValue, onReason) {"
    "      const next = defer(this.constructor);"
    "      const pass = (handler, fallback) => (input) => {"
    "        attempt(next, isFunction(handler) ? handler : fallback, input);"
    "      };"
    "      react(this, pass(onValue, (value) => value),"
    "            pass(onReason, rethrow));"
    "      return next.promise;"
    "    },"
    "    catch(onReason) { return this.then(undefined, onReason); },"
    "    finally(handler) {"
    "      if (!isFunction(handler)) return this.then(handler, handler);"
    "      const cleanUp = () => adopt(this.constructor, handler());"
    "      return this.then((value) => cleanUp().then(() => value),"
    "        (reason) => cleanUp().then(() => rethrow(reason)));"
    "    },"
    "    resolve(value) { return adopt(this, value); },"
    "    reject(reason) { return attempt(defer(this), rethrow, reason); },"
    "    try(work, ...given) { return attempt(defer(this), work, ...given); },"
    "    withResolvers() { return defer(this); },"
    "  };"
    "}";

#define METHODS_KEY SECRET_KEY("methods for subclasses")

js_value call_for_subclass(const struct call *call, native_function *react)
{
    struct vm *vm = call->vm;
    js_value methods = get_stored(vm, js_object(vm->global), METHODS_KEY);

    if (methods.type == JS_UNDEFINED) {
        js_value function = new_native(vm, "", react, 0, js_undefined());

        methods = invoke(vm, run_own(vm, source), js_undefined(), &function, 1);
        add_global(vm, METHODS_KEY, methods);
    }
    js_value method = get_stored(vm, methods, call->callee->name);

    if (!is_function(method)) {
        refuse(vm, "%s on a subclass of Promise", call->callee->name);
    }
    return invoke(vm, method, call->self, call->arguments, call->count);
}
