# Runs SITE and CHECK_LINKS on a small project made in FOLDER.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/../../weave/tests/fixture.cmake")

set(out "${FOLDER}/the site")
set(site "${SITE}" "${root}" "${root}/bin" "${out}")

expect_exit(1 "${CMAKE_COMMAND}" -E env "PATH=${root}" ${site})
expect_in("${errors}" "apt install doxygen")

find_program(doxygen doxygen)
if(NOT doxygen)
  message("Skipped: Doxygen is not installed.")
  return()
endif()

# Both chapters have a struct loop and a loop_run(), as the real ones do.
foreach(chapter 01-one 02-two)
  string(SUBSTRING ${chapter} 3 -1 word)
  file(WRITE "${root}/chapters/${chapter}/loop.h" "/** @file\n * The loop.\n */\n
/** A loop. */\nstruct loop {\n    int only_in_${word}; /**< A member. */
    char *(*on_turn)(int turn); /**< A callback. */\n};\n
/** Runs it. */\nint loop_run(struct loop *loop);\n
/** Visits. */\nvoid loop_walk(void (*visit)(int depth), int limit);\n")
  file(WRITE "${root}/chapters/${chapter}/loop.c"
       "\nint loop_run(struct loop *loop)\n{\n    return 0;\n}\n")
endforeach()
file(WRITE "${root}/exercises/01-1-try/README.md" "# Try\n\n[Read](../../book.md#1-one)\n")
file(WRITE "${root}/exercises/01-1-try/hints.md" "## Hint 1\n\nA secret.\n\nAnd more.\n")
file(WRITE "${root}/exercises/01-1-try/exercise.c" "")
file(WRITE "${root}/exercises/02-1-later/README.md" "# Later\n")
file(WRITE "${root}/exercises/02-a-loop/README.md" "# The loop\n\n- File: `loop.c`\n\nWrite `loop_run()`.\n")
file(WRITE "${root}/solutions/02-a-loop/README.md" "# The loop\n\nA secret reason.\n")
foreach(name 02-1-later 02-a-loop)
  file(WRITE "${root}/exercises/${name}/hints.md" "")
endforeach()
file(WRITE "${root}/chapters/00-zero/main.c" "\n\nint loop_run(void)\n{\n}\n")

# One sample has a JavaScript twin, and one has only its C.
file(WRITE "${root}/chapters/01-one/samples/twin.js" "say('<&é>')\n")
file(MAKE_DIRECTORY "${root}/bin/recorded/samples")
write_script(recorded/samples/lone
             "echo \"<!-- recording -->lone $1<!-- end of recording -->\"")
write_script(explain "grep -q refused \"$2\" && exit 125
echo \"head <!-- recording -->played $2<!-- end of recording --> tail\"")
file(WRITE "${root}/book.md" [[
# Title

## 0. Zero

It has its own `loop_run()`.

# Part I. Both

## 1. One

Call `loop_run()`: 5%of @you, --flag, a::b, \c <script> Xheld9X, as in chapter
4. It is *"quoted"*, **"`twice`"**. See [two](#a-section), and [try](exercises/01-1-try/README.md).

<!-- step: samples/twin -->
<!-- step: samples/lone -->

```js
runs(1 + 1)
```

```js
refused()
```

### Exercises

- [Try](exercises/01-1-try/README.md)

## 2. Two

### A section

First `loop_run()`.

<!-- build: 02-a -->
<!-- end -->

<!-- diff: chapters/01-one/loop.c chapters/02-two/loop.c -->
```diff
-loop_run("<old>");
+loop_run(2);
+void added(void)
+{
+}
```
<!-- end -->
]])
expect_exit(0 ${site})
expect_exit(0 "${CHECK_LINKS}" "${out}")

file(READ "${out}/1-one.html" page)
expect_in("${page}" "5%of @you, --flag, a::b, \\c &lt;script&gt; Xheld9X, as in chapter 4. It")
expect_in("${page}" "<em>“quoted”</em>, <strong>“<code>twice</code>”</strong>")
expect_in("${page}" "href=\"chapters/01-one/loop.c.html#L2\"><code>loop_run()")
expect_in("${page}" "href=\"2-two.html#a-section\">two</a>")
expect_in("${page}" "rel=\"prev\" href=\"part-i-both.html\"")
expect_in("${page}" "rel=\"next\" href=\"2-two.html\"")
expect_in("${page}" "played chapters/01-one/samples/twin.js</figure>")
expect_in("${page}" "playground.html#code=say(%27%3C%26%C3%A9%3E%27)%0A&amp;wait\"")
expect_in("${page}" "lone --simulate")
expect_in("${page}" "playground.html#code=runs(1%20%2B%201)%0A&amp;wait\"")
expect_not_in("${page}" "#code=refused")

file(READ "${out}/0-zero.html" page)
expect_in("${page}" "href=\"chapters/00-zero/main.c.html")
expect_not_in("${page}" "loop.c.html")
file(READ "${out}/index.html" page)
expect_in("${page}" "<title>Title</title>")
expect_in("${page}" "primary\" href=\"0-zero.html\"")

# With no engine built, the playground says what to do.
file(READ "${out}/playground.html" page)
expect_in("${page}" "install emscripten")
expect_in("${page}" "explain --html")

# A definition leads to its contract.
file(READ "${out}/chapters/01-one/loop.c.html" page)
expect_in("${page}" "Runs it. <a href=\"../../chapters/01-one/loop_8h.html#loop_run\"")

# A step's function leads to its contract, until the reader has been sent to it.
set(contract "chapters/02-two/loop_8h.html#loop_run\"><code>loop_run()")
file(READ "${out}/exercises/02-a-loop/README.md.html" page)
expect_in("${page}" "${contract}")
file(READ "${out}/2-two.html" page)
expect_in("${page}" "${contract}")
expect_in("${page}" "<del><a class=\"symbol\" href=\"chapters/01-one/loop.c.html#L2\"")
expect_in("${page}" "<ins><a class=\"symbol\" href=\"chapters/02-two/loop.c.html#L2\"")
expect_in("${page}" "<span class=\"string\">&quot;&lt;old&gt;&quot;</span>")

file(READ "${out}/chapters/01-one/structloop.html" page)
expect_in("${page}" only_in_one)
expect_not_in("${page}" only_in_two)
file(READ "${out}/reference/structloop.html" page)
expect_in("${page}" only_in_two)
expect_not_in("${page}" only_in_one)
expect_in("${page}" "char *(*on_turn)(int turn)")
file(READ "${out}/reference/loop_8h.html" page)
expect_in("${page}" "void loop_walk(void (*visit)(int depth), int limit)")

file(READ "${out}/exercises/01-1-try/README.md.html" page)
if(NOT page MATCHES "<details><summary>Hint 1</summary>[^/]*A secret.</p>[^/]*And more.</p>[^<]*</details>")
  message(SEND_ERROR "The hint is not folded in\n${page}")
endif()
expect_in("${page}" "<code>exercises/01-1-try/exercise.c</code>")
expect_in("${page}" "rel=\"up\" href=\"../../1-one.html#exercises\"")
expect_in("${page}" "rel=\"next\" href=\"../../exercises/02-a-loop/README.md.html\"")
file(READ "${out}/exercises/02-a-loop/README.md.html" page)
expect_in("${page}" "<code>exercises/02-a-loop/loop.c</code>")
expect_in("${page}" "chapters/02-two/loop.c.html#L2")
expect_in("${page}" "A secret reason.")
expect_in("${page}" "rel=\"next\" href=\"../../exercises/02-1-later/README.md.html\"")

file(READ "${out}/search-index.js" index)
expect_in("${index}" "teaches:\" added\"")
expect_in("${index}" "address:\"reference/loop_8h.html#loop_run\",text:\" Runs it.")
expect_in("${index}" "as in chapter 4")
expect_not_in("${index}" "A secret")

# The link check can fail.
file(WRITE "${out}/bad.html" "<a href=\"gone.html\"> <a href=\"1-one.html#gone\">
<a href=\"../index.html\"> <img src=\"https://example.invalid/a.png\">")
expect_exit(1 "${CHECK_LINKS}" "${out}")
expect_in("${errors}" "dead link: gone.html")
expect_in("${errors}" "dead link: ../index.html")
expect_in("${errors}" "anchor: 1-one.html#gone")
expect_in("${errors}" "loads from outside")

# So can the site.
file(APPEND "${root}/chapters/02-two/loop.h" "int undocumented(void);\n")
file(APPEND "${root}/book.md" "<!-- step: absent -->\n\n[a](gone.c) [b](../b)\n")
expect_exit(1 ${site})
expect_in("${errors}" "undocumented")
expect_in("${errors}" "Is it built?")
expect_in("${errors}" "gone.c")
expect_in("${errors}" "links outside the project")
