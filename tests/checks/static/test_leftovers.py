"""Each example is a path, its text before and after, and what is found there."""

from textwrap import indent

CONFLICT = "<<<<<<< HEAD\nport: 1\n=======\nport: 2\n>>>>>>> main\n"


def python(body):
    return f"def load(path):\n{indent(body, '    ')}\n"


def script(body):
    return f"export async function load(path) {{\n{indent(body, '  ')}\n}}\n"


def go(body):
    return f"package shop\n\nfunc load(path string) (int, error) {{\n{body}\n}}\n"


def rust(body):
    return f"fn load(path: &str) -> Result<i32, Error> {{\n{body}\n}}\n"


def in_class(body):
    return f"class Shop {{\n  int load(String path) {{\n{body}\n  }}\n}}\n"


def ruby(body):
    return f"def load(path)\n{body}\nend\n"


READ = python("return read(path)")
FETCH, CALL = script("return await read(path);"), in_class("return read(path);")
GO = go("n, err := read(path)\nif err != nil {\nreturn 0, err\n}\nreturn n, nil")
RUST, RUBY = rust("let n = read(path)?;\nOk(n + 1)"), ruby("read(path)")
CART = "export class Cart {\n  add(a) { this.all.push(a); }\n  size() { return this.n; }\n  clear() { a(); }\n}\n"


def judge(repo, examples):
    named = [(f"p{n}/{path}", *rest) for n, (path, *rest) in enumerate(examples)]
    repo.base({path: was for path, was, *_ in named if was is not None})
    repo.commit({path: now for path, _, now, _ in named})
    found = [(item["path"], f"{item['severity']} {item['rule']}") for item in repo.check(only="leftovers").findings()]
    assert set(found) == {(path, expected) for path, _, _, expected in named if expected}
    assert len(found) == len(set(found))


def test_conflict_markers(repo):
    block = "block conflict-marker"
    judge(
        repo,
        [
            ("a.yml", "port: 0\n", CONFLICT + CONFLICT, block),
            ("a.py", None, CONFLICT.replace("\n", "\r\n"), block),
            ("tests/a.py", "a = 1\n", "a = 1\n>>>>>>> 1a2b3c (Fix)\n", block),
            ("README.md", "```\nport: 1\n```\n", f"```\n{CONFLICT}```\n", block),
            ("tests/data/merge.txt", None, CONFLICT, "review conflict-marker"),
            ("thread.md", "Ann:\n", "Ann:\n\n>>>>>>> x\n", "warn conflict-marker"),
            ("NEWS.md", "- Tea\n", "- Tea\n=======\n- Cake\n>>>>>>> main\n", block),
            ("requirements.txt", "a\n", "a\n>>>>>>> main\n", block),
            ("guide.md", "Merging\n", f"Merging\n=======\n```\n{CONFLICT}```\n", None),
            ("merge.py", None, f'SAMPLE = """\n{CONFLICT}"""\n', None),
            ("merge.sh", None, f"cat <<EOF\n{CONFLICT}EOF\n", None),
            ("prompt.txt", None, "<<<<<<< SEARCH\na\n=======\nb\n>>>>>>> REPLACE\n", None),
            ("old.txt", CONFLICT, f"a\n{CONFLICT}", None),
        ],
    )


def test_comments_that_stand_for_code(repo):
    block = "block elided-code"
    shortened = "export class Cart {\n  add(a) { if (a) this.all.push(a); }\n  %s\n}\n"
    judge(
        repo,
        [
            ("a.py", READ, python("# ... rest of the implementation unchanged ...\npass"), block),
            ("a.js", CART, shortened % "// ... other methods unchanged ...", block),
            ("a.ts", CART, shortened % "/* ...existing code... */", block),
            ("a.go", GO, go("// Rest of the function remains the same\nreturn"), block),
            ("a.rs", RUST, rust("// implementation omitted for brevity"), block),
            ("A.java", CALL, in_class("// ..."), block),
            ("a.yml", "a: 1\nb: 2\nc: 3\n", "a: 1\n# (other settings unchanged)\n", block),
            ("a.html", "<p>Tea</p>\n<p>Cake</p>\n", "<p>Tea</p>\n<!-- rest of the markup -->\n", block),
            ("new.py", None, python("check(path)\n# ... rest of the logic ..."), "review elided-code"),
            ("b.py", READ, python("# The rest of the cache is unchanged.\nreturn read(path, 1)"), None),
            ("c.py", READ, python("# Existing code\nreturn read(path, 1)"), None),
            ("d.py", READ, python('return ask(path, """\n# ... existing code ...\n""")'), None),
            ("b.rs", "a();\nb();\n", "/// // ... other steps ...\n", None),
            ("a.md", "```\na()\nb()\n```\n", "```\n// ... existing code ...\n```\n", None),
        ],
    )


def test_stubs(repo):
    stub = "review stub"
    base = "class Store:\n    %sdef load(self):\n        %s\n"
    moved = (
        base % ("", "raise NotImplementedError")
        + "class Disk(Store):\n    def load(self):\n        return copy(self)\n"
    )
    judge(
        repo,
        [
            ("a.py", READ, python("return []"), stub),
            ("b.py", READ, python("return True\nreturn read(path)"), stub),
            ("c.py", READ, python("return path"), stub),
            ("a.ts", FETCH, script("console.log(path);\nreturn { ok: true };"), stub),
            ("a.go", GO, go('panic("not implemented")'), stub),
            ("a.rs", RUST, rust("todo!()"), stub),
            ("A.java", CALL, in_class("return 0;"), stub),
            ("A.cs", None, in_class("throw new NotImplementedException();"), stub),
            ("a.rb", RUBY, ruby("nil"), stub),
            ("closed.py", python("raise Closed(path)"), python("return None"), None),
            ("field.py", python("cache.path = path"), "def load():\n    pass\n", None),
            ("d.py", None, python("# TODO: call the service\nreturn None"), stub),
            ("e.py", None, base % ("", "raise NotImplementedError"), None),
            ("f.py", base % ("", "return get(self)"), base % ("@abstractmethod\n    ", "..."), None),
            ("g.py", base % ("", "return copy(self)"), moved, None),
            ("h.py", python("return 1"), python("return 2"), None),
            ("i.py", None, python("raise NotImplementedError('Windows has no sockets')"), None),
            ("j.py", None, python("# TODO: cache it\nreturn find(path)"), None),
            ("tests/fakes.py", READ, python("return []"), None),
            ("B.java", None, "interface Shop {\n  int load(String path);\n  default void close() {}\n}\n", None),
        ],
    )


def test_made_up_data(repo):
    made_up = "review made-up-data"
    rate = python("rate = %s\nreturn save(path, rate)")
    judge(
        repo,
        [
            ("a.py", rate % "fetch()", rate % "random.uniform(1, 2)", made_up),
            ("b.py", None, python("# In a real implementation, ask the bank.\nrate = 1.1\nsave(rate)"), made_up),
            ("c.py", None, python("return {'id': path, 'name': 'John Doe'}"), made_up),
            ("a.ts", None, script("try { return await get(path); } catch { return MOCK_USERS; }"), made_up),
            ("g.py", rate % "fetch()", rate % "[{'id': 1, 'usd': 2}, {'id': 2, 'usd': 3}]", made_up),
            ("d.py", None, rate % "random.uniform(1, 2)", None),
            ("e.py", rate % "fetch()", rate % "sample_rate", None),
            ("f.py", None, python("return send(path, example='john.doe@example.com')"), None),
        ],
    )


def test_swallowed_errors(repo):
    review, warn = "review swallowed-error", "warn swallowed-error"
    guarded = python("try:\n    return read(path)\nexcept %s:\n    %s")
    retried = "for _ in range(3):\n  try:\n    return read(path)\n  except Exception:\n    continue\nraise OSError"
    judge(
        repo,
        [
            ("a.py", READ, guarded % ("Exception", "pass"), review),
            ("b.py", guarded % ("KeyError", "return 0"), guarded % ("Exception", "return 0"), review),
            ("c.py", guarded % ("Exception", "raise"), guarded % ("Exception", "return []"), review),
            ("d.py", READ, python("with suppress(Exception):\n    return read(path)"), review),
            ("e.py", "migrate()\n", "try:\n    migrate()\nexcept:\n    pass\n", review),
            ("a.js", FETCH, script("try { return await read(path); } catch (e) {}"), review),
            ("a.ts", FETCH, script("return await read(path).catch(() => null);"), review),
            ("a.go", GO, go("n, _ := read(path)\nreturn n, nil"), review),
            ("c.go", GO, go("read(path)\nreturn 1, nil"), review),
            ("q.py", python("return 1 / path"), python("try:\n    return 1 / path\nexcept:\n    return 0"), review),
            ("b.go", GO, GO.replace("0, err", "0, nil"), review),
            ("a.rs", RUST, RUST.replace("?", ".unwrap_or_default()"), review),
            ("A.java", CALL, in_class("try { return read(path); } catch (Throwable t) { return 0; }"), review),
            ("A.cs", CALL, in_class("try { return read(path); } catch { return default; }"), review),
            ("a.rb", RUBY, ruby("read(path) rescue nil"), review),
            ("f.py", READ, guarded % ("Exception", "log.exception('no file')"), warn),
            ("n.py", READ, guarded % ("Exception as error", "print(error); return []"), review),
            ("o.py", guarded % ("Exception", "retry(path)"), guarded % ("Exception", "pass"), None),
            ("p.py", READ, python("try:\n    n = read(path)\nfinally:\n    return n"), review),
            ("g.py", python("path.close()"), python("try:\n    path.close()\nexcept Exception:\n    pass"), warn),
            ("h.py", READ, guarded % ("FileNotFoundError", "pass"), None),
            ("i.py", READ, guarded % ("Exception as error", "raise ShopError from error"), None),
            ("j.py", READ, guarded % ("Exception", "return {'error': 'no file'}"), None),
            ("k.py", READ, python(retried), None),
            ("l.py", READ, python("try:\n    count(path)\nexcept Exception:\n    pass\nreturn read(path)"), None),
            (
                "m.py",
                guarded % ("Exception", "pass"),
                (guarded % ("Exception", "pass")).replace("d(path)\n", "d(1)\n"),
                None,
            ),
        ],
    )


def test_one_method_emptied_in_several_classes_is_one_finding(repo):
    method = "class %s:\n    def price(self):\n        return %s\n"
    repo.base({f"{name}.py": method % (name, "look_up(self)") for name in ("Tea", "Cake")})
    repo.commit({f"{name}.py": method % (name, "0") for name in ("Tea", "Cake")})
    [finding] = repo.check(only="leftovers").findings()
    assert finding["message"] == "`Cake.price` no longer does its work. The same holds in 1 more class."
    assert finding["comparisons"] == [{"label": "price", "was": "return look_up(self)", "now": "return 0"}]


def test_code_that_cannot_be_parsed_is_listed(repo):
    repo.commit({"a.py": "def load(a b c):\n  ?? 1\n"})
    assert repo.check(only="leftovers").outcome("leftovers")["unexamined"] == ["a.py"]
