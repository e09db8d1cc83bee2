- id: confined-paths
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go,java}"]
    topics: [file, path, filename, download, upload, attachment, export, directory, folder, archive, zip, tar, extract, static]
  rule: 'Keep a path made from outside input inside its folder: resolve it and check `is_relative_to(base)`. Unpack tar files with `filter="data"`.'
  keep_working: Files in subfolders, and names with dots or spaces, must still open.
  why: '`../` or an absolute name reaches any file that the process can.'
  references: {cwe: [22], asvs: [v5.0.0-5.3.2, v5.0.0-5.3.3]}
  examples:
    wrong:
      shop/web.py: |
        from pathlib import Path
        from flask import request

        def download():
            return (Path("/srv/files") / request.args["name"]).read_bytes()
    right:
      shop/web.py: |
        from pathlib import Path
        from flask import abort, request

        def download():
            path = (Path("/srv/files") / request.args["name"]).resolve()
            if not path.is_relative_to("/srv/files"):
                abort(404)
            return path.read_bytes()
  enforced_by:
    - check: sast
      rules: [python-path, python-path-probe, python-archive, javascript-path, go-path, B202, java-path]

- id: private-files
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [chmod, permissions, temporary, temp, tmp, scratch file]
  rule: Make temporary files with `tempfile.NamedTemporaryFile` or `mkdtemp`, and never make a file writable by everyone.
  keep_working: The processes that need the file must still be able to read it.
  why: Another user of the machine can read, replace or redirect the file.
  references: {cwe: [377, 732], asvs: [v5.0.0-15.4.2]}
  examples:
    wrong:
      shop/files.py: |
        import os

        def publish(path):
            os.chmod(path, 0o777)
    right:
      shop/files.py: |
        import os

        def publish(path):
            os.chmod(path, 0o640)
  enforced_by:
    - check: sast
      rules: [python-temporary-file, javascript-file-mode, go-file-mode, B103, B306, shell-world-writable]

- id: safe-deserialization
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,java}"]
    topics: [pickle, yaml, deserialize, deserialise, serialize, load, import, cache, restore, checkpoint]
  rule: Read outside data with `json.loads` or `yaml.safe_load`, never with `pickle`, `marshal` or `yaml.load`.
  keep_working: Data that is already stored must be converted or still be readable.
  why: These formats name the code that rebuilds each object, so loading is running.
  references: {cwe: [502], asvs: [v5.0.0-1.5.2]}
  examples:
    wrong:
      shop/web.py: |
        import pickle
        from flask import request

        def restore():
            return pickle.loads(request.data)
    right:
      shop/web.py: |
        import json
        from flask import request

        def restore():
            return json.loads(request.data)
  enforced_by:
    - check: sast
      rules: [python-deserialization, javascript-deserialization, B506, B614, java-deserialization]

- id: no-xml-entities
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,java}"]
    topics: [xml, svg, soap, saml, rss, feed, sitemap, lxml]
  rule: Parse outside XML with `defusedxml`, or with `resolve_entities=False`. Leave `noent` off.
  keep_working: The built-in entities, such as `&amp;`, must still be read.
  why: An external entity puts a local file or an internal page into the document.
  references: {cwe: [611], asvs: [v5.0.0-1.5.1]}
  examples:
    wrong:
      shop/feed.py: |
        from lxml import etree

        def parse(text):
            return etree.fromstring(text, etree.XMLParser(resolve_entities=True))
    right:
      shop/feed.py: |
        from lxml import etree

        def parse(text):
            return etree.fromstring(text, etree.XMLParser(resolve_entities=False))
  enforced_by:
    - check: sast
      rules: [python-xml-entities, python-xml, javascript-xml-entities, java-xml-entities]
