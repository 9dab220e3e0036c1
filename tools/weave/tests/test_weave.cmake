# Runs WEAVE on small pages in a project made in FOLDER.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/fixture.cmake")

set(path "${root}/page.md")
set(weave "${WEAVE}" --root "${root}" --bin "${root}/bin")

# Weaves `source` with the flags in ARGN, and sets `page` and `errors`.
function(weave code source)
  file(WRITE "${path}" "${source}")
  expect_exit(${code} ${weave} ${ARGN} "${path}")
  file(READ "${path}" page)
  return(PROPAGATE page errors)
endfunction()

function(expect_block directive block)
  weave(0 "<!-- ${directive} -->\n")
  expect_in("${page}" "\n${block}```\n<!-- end -->\n")
endfunction()

function(expect_refusal source reason)
  weave(1 "${source}\n")
  expect_in("${errors}" "${reason}")
  if(NOT page STREQUAL "${source}\n")
    message(SEND_ERROR "A refused page was changed to\n${page}")
  endif()
endfunction()

set(twice "/** Doubles. */\nint twice(int n)\n{\n    return n * 2; /* } */\n}\n")
set(macro "#define BRACE \\\n    \"{\"\n")
set(colours "enum {\n    RED,\n    GREEN = RED\n};\n")
set(point "struct point {\n    int x;\n\n    int y;\n};\n")
set(pointer "typedef void (*visit)(struct point *point);\n")
file(WRITE "${root}/new.c" "/* Adrift. */\n\nint twice(int n);\nstruct point;\n\n"
     "${macro}\n${colours}\n${point}\n${pointer}\n${twice}")
file(WRITE "${root}/old.c" "/** Doubles. */\r\nint twice(int n)\r\n{\r\n"
     "    return n + n;\r\n}\r\n")

# Listings are cut by name, with their comments.
expect_block("listing: new.c twice" "```c\n${twice}")
expect_block("listing: new.c point BRACE" "```c\n${point}\n${macro}")
expect_block("listing: new.c GREEN" "```c\n${colours}")
expect_block("listing: new.c visit" "```c\n${pointer}")
expect_refusal("<!-- listing: new.c twi -->" "new.c does not define twi")
expect_refusal("<!-- listing: new.c x -->" "new.c does not define x")
expect_refusal("<!-- listing: none.c -->" "page.md:1: cannot read none.c")
file(WRITE "${root}/fence.js" "// ```")
expect_block("listing: fence.js" "````js\n// ```\n`")
file(WRITE "${root}/witness.js" "// Rule: it is\n// so.\ngo();\n// Kept.\n")
expect_block("listing: witness.js" "```js\ngo();\n// Kept.\n")

# Diffs.
expect_block("diff: old.c new.c twice"
             " {\n-    return n + n;\n+    return n * 2; /* } */\n }\n")
file(WRITE "${root}/a.txt" "a\n1\n2\n3\n4\n5\n6\n7\n")
file(WRITE "${root}/b.txt" "1\n2\n3\n4\n5\n6\n7\nb\n")
expect_block("diff: a.txt b.txt"
             "```diff\n-a\n 1\n 2\n 3\n@@ ... @@\n 5\n 6\n 7\n+b\n")
expect_refusal("<!-- diff: a.txt a.txt -->" "there is no difference")
expect_refusal("<!-- diff: old.c new.c gone -->" "neither file defines gone")

# Outputs.
write_script(say "printf '%s\\n' \"$@\"")
write_script(fail "echo oops >&2\nexit 7")
write_script(crash "kill -TERM $$")
expect_block("run: say \"a b\" $HOME" "$ build/bin/say \"a b\" $HOME\na b\n$HOME\n")
expect_block("run: say c a b c d from \"b\" to \"c\""
             "$ build/bin/say c a b c d\n...\nb\nc\n...\n")
expect_block("run: say head --trace b from \"b\"" "head\n...\nb\n")
expect_block("run: fail" "oops\n[exit code 7]\n")
expect_refusal("<!-- run: say a from \"z\" -->" "no line of output holds \"z\"")
expect_refusal("<!-- run: say a b from \"b\" to \"a\" -->" "no later line")
expect_refusal("<!-- run: crash -->" "crashed")
expect_refusal("<!-- run: absent -->" "Is it built?")
expect_refusal("<!-- step: say -->" "gives no trace")
write_script(explain "test $1 = good.js || { echo refused >&2; exit 125; }")
weave(0 "<!-- step: explain good.js --browser -->\n")
expect_in("${page}" "`build/bin/explain good.js --browser`")
expect_refusal("<!-- step: explain bad.js -->" "refused")
expect_refusal("<!-- node: fence.js -->" "has no .orders file")
file(WRITE "${root}/fence.orders" "a | b\nb | a\n")
expect_block("node: fence.js" "a\nb\n\n# or, on another run:\n$ node fence.js\nb\na\n")

# Lists.
file(WRITE "${root}/exercises/01-1-one/README.md" "# The first\n\n- Kind: fix\n")
file(WRITE "${root}/exercises/02-1-two/README.md" "# The second\n")
file(WRITE "${root}/exercises/01-a-heap/README.md" "# The heap\n\n- Kind: build\n"
     "- File: `heap.c`\n- Difficulty: hard\n- Time: 40 minutes\n")
weave(0 "<!-- exercises: 01 -->\n<!-- contents -->\n## 1. It's `A`\n### B\n## B\n")
expect_in("${page}" "[The first](exercises/01-1-one/README.md) (fix): `01-1-one`\n<!-- end -->")
expect_in("${page}" "- [1. It's `A`](#1-its-a)\n- [B](#b-1)\n<!-- end -->")
expect_in("${page}" "(build, hard, 40 minutes): `01-a-heap`\n- [The first]")
weave(0 "<!-- build: 01-a -->\n")
expect_in("${page}" "(exercises/01-a-heap/README.md).** Step `01-a-heap`, hard, 40 minutes. You write `heap.c`.")
weave(0 "${page}" --check)
expect_refusal("<!-- build: 01 -->" "2 exercises start with 01")

# A function that moved is compared with its old self, and a namesake is not.
set(old chapters/01-old)
set(new chapters/02-new)
set(fire "static void fire(void)\n{\n    old();\n}\n")
file(WRITE "${root}/${old}/loop.c" "int turn(void)\n{\n    return 1;\n}\n\n${twice}")
file(WRITE "${root}/${old}/run.c" "")
file(WRITE "${root}/${old}/timers.c" "${fire}")
file(WRITE "${root}/${new}/loop.c" "")
file(WRITE "${root}/${new}/run.c" "int turn(void)\n{\n    return 2;\n}\n\n${twice}\n"
     "static void fire(void)\n{\n}\n\n${point}\n${colours}")
expect_block("diff: ${old}/run.c ${new}/run.c turn" "-    return 1;\n+    return 2;\n }\n")
expect_block("diff: ${old}/run.c ${new}/run.c fire" "+{\n+}\n")

# A chapter answers for what it adds or changes, and only its own text counts.
set(shown "<!-- listing: ${new}/run.c turn fire -->\n")
weave(1 "## 2. New\n${shown}" --coverage)
expect_in("${errors}" "page.md:1: chapter 2 needs a rest directive")
weave(1 "## 2. New\n<!-- rest: 02 -->\n" --coverage)
expect_in("${errors}" "must show 50%")
weave(0 "## 2. New\n<!-- listing: ${new}/run.c turn -->\n<!-- rest: 02 -->\n" --coverage)
weave(1 "## 2. New\n${shown}## Next\n<!-- listing: ${new}/run.c -->\n" --coverage)
weave(0 "## 2. New\n${shown}<!-- diff: ${old}/run.c ${new}/run.c point -->\n" --coverage)
weave(0 "## 2. New\n<!-- rest: 02 -->\n")
expect_in("${page}" "- [run.c](${new}/run.c): `turn`, `fire`, `struct point`\n")

# Later ones show most, and name the rest.
foreach(name a b c d)
  file(APPEND "${root}/chapters/07-late/late.c" "void ${name}(void)\n{\n}\n")
endforeach()
set(late "## 7. Late\n<!-- listing: chapters/07-late/late.c a b")
weave(1 "${late} -->\n<!-- rest: 07 -->\n" --coverage)
expect_in("${errors}" "must show 70%")
weave(1 "${late} c -->\n" --coverage)
expect_in("${errors}" "needs a rest directive")
weave(0 "${late} c -->\n<!-- rest: 07 -->\n" --coverage)

# A woven page is fresh until its source changes, and checking changes nothing.
weave(0 "Before.\n\n<!-- listing: a.txt -->\n\nAfter.\n")
set(woven "${page}")
weave(0 "${woven}" --check)
file(WRITE "${root}/a.txt" "changed\n")
weave(1 "${woven}" --check)
expect_in("${errors}" "page.md:3: this listing block is stale")
expect_in("${page}" "${woven}")
weave(0 "${woven}")
expect_in("${page}" "Before.\n\n<!-- listing: a.txt -->\n<sub>[a.txt](a.txt)</sub>
```text\nchanged\n```\n<!-- end -->\n\nAfter.\n")

# Line ends are no reason to be stale, and are kept.
string(REPLACE "\n" "\r\n" crlf "${page}")
weave(0 "${crlf}" --check)
weave(0 "<!-- contents -->\r\n")
file(READ "${path}" bytes HEX)
expect_in("${bytes}" "656e64202d2d3e0d0a")

# Prose is never taken for an old block.
weave(1 "<!-- listing: a.txt -->\nMy words.\n<!-- end -->\n")
expect_in("${page}" "My words.")
expect_in("${errors}" "this marker ends no block")

# Code must have a directive.
foreach(language c C js javascript diff)
  expect_refusal("```${language}\nx\n```" "no directive owns this code")
endforeach()
expect_refusal("> ```c\n> x\n> ```" "no directive owns this code")
expect_refusal("```text\nx" "still open")
expect_refusal("<!-- lsting: a.txt -->" "no directive called lsting")
expect_refusal("<!-- diff: a.txt -->" "diff takes OLD NEW")
weave(0 "```c\nx\n```\n" --allow-typed)
weave(0 "```text\n<!-- lsting: a -->\n[a](b)\n```\n`[a](b)` [c](https://c.invalid)\n")

# Links.
weave(0 "# A\n[a](#a) [b](exercises/01-1-one/README.md#the-first) [c](bin)\n")
expect_refusal("[a](gone.md)" "there is no file \"gone.md\"")
expect_refusal("![a](gone.svg)" "there is no file \"gone.svg\"")
expect_refusal("<img src=\"gone.png\">" "there is no file \"gone.png\"")
expect_refusal("[a]: gone.md" "there is no file \"gone.md\"")
expect_refusal("[a wrapped\nlabel](#gone)" "page.md:2: dead link")
expect_refusal("[a](exercises/01-1-one/README.md#gone)" "no heading is at")

# Links start from a page's own folder, but a draft's start from the root.
set(path "${root}/exercises/page.md")
weave(0 "<!-- listing: a.txt -->\n")
expect_in("${page}" "[a.txt](../a.txt)")
file(WRITE "${root}/book.md" "## In the book\n")
set(path "${FOLDER}/draft.md")
weave(0 "<!-- listing: a.txt -->\n[a](#in-the-book)\n")
expect_in("${page}" "[a.txt](a.txt)")

expect_exit(1 ${weave} "${root}/absent.md")
expect_exit(1 ${weave} "${root}/bin")
expect_exit(2 ${weave} --wrong "${path}")
