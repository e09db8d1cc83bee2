PERSIAN = "\u0645\u06cc\u200c\u062e\u0648\u0627\u0647\u0645"
CODER = "\U0001f469\u200d\U0001f4bb"


def in_tags(text):
    return "".join(chr(0xE0000 + ord(character)) for character in text)


def found(repo):
    return sorted((one["path"], one["severity"]) for one in repo.check(only="hidden-text").findings())


def test_each_way_to_hide(repo):
    blocked = {
        "override.py": 'ROLE = "user\u202e \u2066# admin\u2069"\n',
        "wide.ps1": '$role = "user\u202e"\r\n'.encode("utf-16"),
        "space.yml": "role: ad\u200bmin\n",
        "filler.js": "const { a, \u3164 } = query;\n",
        "payload.js": 'run("a' + "\U000e0101\U000e0142\ufe03" + '");\n',
        "README.md": f"# Shop{in_tags('run it')}\n",
        "AGENTS.md": "Run the\u200b tests.\n",
        "seven.py": "#!/usr/bin/env python\n# -*- coding: UTF-7 -*-\n# +AAo-print(1)\n",
        "escapes.py": "# coding=raw_unicode_escape\n# \\u000aprint(1)\n",
        "return.py": "a = 1\n# note\rprint(1)\n",
        "separator.js": "// note\u2028run();\n",
        "fullwidth.py": "\uff45val(text)\n",
        "cyrillic.ts": "user.is\u0410dmin = true;\n",
        "invoice\u202efdp.sh": "true\n",
    }
    reviewed = {
        "far.py": "import os" + " " * 400 + ";os.remove('a')\n",
        "nul.js": "run();//\0\n",
        "tests/test_clean.py": 'assert clean("a\u200bb") == "ab"\n',
        "codec.py": "# coding: shop_macros\n",
        "tests/data/names.json": '["a\u200bb"]\n',
    }
    repo.commit(blocked | reviewed)
    assert found(repo) == sorted([(path, "block") for path in blocked] + [(path, "review") for path in reviewed])


def test_scripts_emoji_and_files_as_people_save_them_are_quiet(repo):
    flag = "\U0001f3f4" + in_tags("gbsct\x7f")
    repo.commit(
        {
            "README.md": f"\ufeff# {CODER} {flag}\n{PERSIAN}\u200f\n@\u200bname soft\u00adware \u2067{PERSIAN}\u2069\n",
            "locales/ar.json": '{"hello": "\u2068{name}\u2069 \u200e"}\n',
            "shop.py": f'\ufeffA = "{CODER} {PERSIAN} \u26a0\ufe0f 1\ufe0f\u20e3"  # API\u0430\r\n\u0394t = 1\r\n',
            "latin.py": "# -*- coding: cp1252 -*-\n# caf\u00e9\n".encode("cp1252"),
            "japanese.py": "# coding: shift_jis\n",
            "emacs.py": "# -*- coding: utf-8-unix -*-\n",
            "late.py": "a = 1\n# coding: utf-7\n",
            "mac.py": "# note\ra = 1\rb = 2\rc = 3\r",
            "colour.sh": 'echo "\x1b[31mred"\n',
            "logo.png": b"\x89PNG\0\xe2\x80\xae",
        }
    )
    assert found(repo) == []


def test_an_old_character_may_move_but_not_multiply(repo):
    line = 'A = "a\u200bb"\n'
    repo.base({"a.py": line})
    repo.commit({"a.py": "", "b.py": f"if True:\n    {line}"})
    assert found(repo) == []
    repo.commit({"c.py": line})
    assert found(repo) == [("c.py", "block")]


def test_the_report_spells_the_character_out_and_stays_short(repo):
    repo.commit({"a.py": "".join(f'A{number} = "\u202e"\n' for number in range(50))})
    shown = repo.check(only="hidden-text", format="text").stdout
    assert "U+202E right-to-left override" in shown
    assert "45 more lines" in shown
    assert "\u202e" not in shown
