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
/** A loop. */\nstruct loop {\n    int only_in_${word}; /**< A member. */\n};\n
/** Runs it. */\nint loop_run(struct loop *loop);\n")
  file(WRITE "${root}/chapters/${chapter}/loop.c"
       "\nint loop_run(struct loop *loop)\n{\n    return 0;\n}\n")
endforeach()
file(WRITE "${root}/exercises/01-1-try/README.md" "# Try\n\n[Read](../../book.md#1-one)\n")
file(WRITE "${root}/exercises/01-1-try/hints.md" "## Hint 1\n\nA secret.\n\nAnd more.\n")
set(event "0\\t0\\tscript\\tprint\\t\\t0\\t")
write_script(race "printf '${event}plain\\n'")
write_script(race-final "[ $1 = --orders ] && printf 'a | b\\nb | a\\n' && exit
printf '${event}<order %s>\\n' $4")
file(WRITE "${root}/book.md" [[
# Title

## 1. One

Call `loop_run()`: 5%of @you, --flag, a::b, \c <script> Xheld9X, as in chapter
4. It is *"quoted"*, **"`twice`"**. See [two](#a-section), and [try](exercises/01-1-try/README.md).

<!-- step: race -->

## 2. Two

### A section

<!-- diff: chapters/01-one/loop.c chapters/02-two/loop.c -->
```diff
-loop_run("<old>");
+loop_run(2);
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
expect_in("${page}" "rel=\"prev\" href=\"index.html\"")
expect_in("${page}" "rel=\"next\" href=\"2-two.html\"")
expect_in("${page}" "<summary>b | a</summary>")
expect_in("${page}" "&lt;order 2&gt;")

file(READ "${out}/2-two.html" page)
expect_in("${page}" "<del><a class=\"symbol\" href=\"chapters/01-one/loop.c.html#L2\"")
expect_in("${page}" "<ins><a class=\"symbol\" href=\"chapters/02-two/loop.c.html#L2\"")
expect_in("${page}" "<span class=\"string\">&quot;&lt;old&gt;&quot;</span>")

file(READ "${out}/chapters/01-one/structloop.html" page)
expect_in("${page}" only_in_one)
expect_not_in("${page}" only_in_two)
file(READ "${out}/reference/structloop.html" page)
expect_in("${page}" only_in_two)
expect_not_in("${page}" only_in_one)

file(READ "${out}/exercises/01-1-try/README.md.html" page)
if(NOT page MATCHES "<details><summary>Hint 1</summary>[^/]*A secret.</p>[^/]*And more.</p>[^<]*</details>")
  message(SEND_ERROR "The hint is not folded in\n${page}")
endif()
file(READ "${out}/search-index.js" index)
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
