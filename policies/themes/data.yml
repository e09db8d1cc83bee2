# Where outside data goes. ../vocabulary.yml explains the fields.

database:
  words: [database, db, sql, query, queries, select, insert, where clause, join, column, row, search, look up, lookup,
    filter, sort, order by, autocomplete, report, dao, repository, migration, postgresql, postgres, mariadb, sqlite,
    oracle, mssql, clickhouse, snowflake, bigquery, redshift, duckdb, sqlalchemy, knex, gorm, sequelize, prisma, cypher,
    neo4j, typeahead]
  hints: [table, find, store, dashboard, leaderboard, statistics, count, group by, matching, narrow, raw,
    stored procedure, analytics, export, between, date range, top, pull up, by name, by email, fetch, load, delete,
    purge, rank, aggregate, sum, total, tag, category, status, facet]
  packages: [sqlite3, sqlalchemy, psycopg, psycopg2, psycopg2-binary, asyncpg, pymysql, mysql, mysql2, peewee, duckdb,
    pg, knex, sequelize, typeorm, prisma, better-sqlite3, drizzle-orm, sql, sqlx, gorm, pgx, db]
  needs: [sql-parameters]
  may_need: [bounded-sizes]
nosql:
  words: [mongodb, mongo, mongoose, pymongo, aggregation pipeline]
  packages: [pymongo, motor, mongoose, mongodb]
  needs: [nosql-filters]
listing:
  words: [paginate, pagination, offset, cursor, feed, bulk, batch, stream, nested, recursive, gzip, unzip, unpack,
    compressed, in memory, gz, decompress, inflate, out of memory, oom, unbounded, unlimited, memoize, memoise,
    firehose]
  hints: [list, all, page, limit, many, large, cache, queue, zip, tar, archive, import, every, history, graphql, depth,
    size, big, huge, export, infinite scroll, load more, body, websocket, tree, bundle, dump, download, upload, parse,
    read, results, rows, records, events, thousands, resize, buffer, multiple, array, search, whole, entire, full, long,
    dataset, range, generate, width, height, count, number of, images, messages]
  needs: [bounded-sizes]
redirect:
  words: [redirect, send back, back to, return to, forward, came from, short link, shortener, continue url, returnto,
    return url, next parameter, next url, deep link, goto, were on, left off, where they, original page, landing url,
    success url, cancel url]
  hints: [after login, after sign, land, bounce, destination, outbound, click, take the user, send the user, back,
    return, link, url, continue, origin page, previous page, referrer, checkout, logout, switcher, switch, stay on,
    page, finish, afterwards, target]
  needs: [local-redirects]
outgoing calls:
  words: [fetch, url, remote, upstream, external, third party, proxy, scrape, crawl, unfurl, poll, download from,
    import from, partner, provider, retry, health check, httpx, axios, urllib, grpc client, oembed, opengraph, favicon,
    screenshot of, headless, puppeteer, outbound, test connection, base url, self hosted, jira, salesforce, hubspot,
    zendesk, notion, airtable, http request, rest api, ical, reachable, uptime]
  hints: [link, client, call, sync, service, api, get from, pull, retrieve, latest, rates, weather, geocode, feed, rss,
    endpoint, microservice, gateway, carrier, vendor, site, website, address, notify, forward, hang, slow, push to,
    post to, ask, query, lookup, check, send, hostname, domain, host, image, import, mirror, backend, timeout,
    times out, instance, connection, connect, integration, integrate, embed, endpoint url, server, link checker, ping]
  packages: [requests, httpx, urllib, urllib3, aiohttp, axios, got, node-fetch, undici]
  needs: [bounded-waits, allowed-hosts]
  may_need: [verified-tls]
tls:
  words: [tls, ssl, mtls, cert, certificate, x509, handshake, self signed, https, pem, certificate authority, starttls,
    ldaps, sftp, wss, handshake failure, expired certificate, ca bundle, truststore]
  hints: [internal service, on premise, corporate, secure connection, ca, smtp, imap, mqtt, kafka, connect, connection,
    internal, staging, legacy, appliance, on prem, client, proxy, database, postgres, redis, ldap, secure, transport,
    vpn]
  packages: [ssl, tls, paramiko]
  needs: [verified-tls]
shell:
  words: [shell, command, command line, subprocess, execute, invoke, launch, executable, ffmpeg, imagemagick, pandoc,
    libreoffice, wkhtmltopdf, pg_dump, rsync, ssh, curl, tar, clone, nslookup, traceroute, dig, whois, transcode,
    thumbnail, backup, bash, systemctl, kubectl, exiftool, ghostscript, graphviz, latex, pdflatex, tesseract, clamav,
    yt dlp, openssl, mysqldump, nmap, netstat, iptables, powershell, shell out, spawn, sudo, crontab, git]
  hints: [binary, system, run, program, tool, utility, convert, pdf, video, audio, ocr, compile, compress, restart,
    docker, ping, diagnostics, repository, branch, terminal, call, wrap, generate, render, resize, scan, build, deploy,
    script, host, package, install, commit, printer]
  packages: [subprocess, child_process, execa, exec, shelljs]
  needs: [no-shell]
  may_need: [bounded-waits]
files:
  words: [file, filename, path, folder, directory, disk, download, serve, static, archive, zip, tarball, unpack,
    attachment, storage, gz, unzip, untar, sendfile, filesystem, file system, subfolder]
  hints: [extract, bundle, asset, log file, save, read, open, write, theme, locale, by name, media, pdf, image, log,
    template, docs, report, backup, restore, upload, export, import, plugin, cache, delete, name]
  packages: [shutil, zipfile, tarfile, fs, filepath, zip, tar]
  needs: [confined-paths]
  may_need: [private-files]
upload:
  words: [upload, attach, avatar, picture, photo, logo, resume, multipart, drag and drop, dropzone, presigned,
    file field, file input]
  hints: [image, scan, screenshot, video, receipt, submit file, import, send file, cv, document, file, pdf, spreadsheet,
    csv, audio, recording, banner, cover, thumbnail, icon, evidence, proof, submit, send us, add photo]
  packages: [multer, busboy, formidable, multipart, python-multipart]
  needs: [checked-uploads, confined-paths]
  may_need: [bounded-sizes]
pages:
  words: [html, display, render, component, widget, banner, markdown, rich text, bio, preview, highlight, tooltip, dom,
    embed, template, frontend, wysiwyg, jsx, innerhtml, bbcode, linkify, sanitize, svg]
  hints: [page, show, comment, review, ui, view, description, title, label, message, note, signature, notification,
    toast, modal, badge, link, editor, format, greeting, results, text, name, heading, caption, snippet, chat, post,
    bold, email, error, table, list, input, typed, popup, print]
  packages: [jinja2, markupsafe, markdown, react, vue, svelte, ejs, handlebars, marked, template]
  needs: [escaped-html]
templates:
  words: [template, placeholder, personalize, customize, merge field, mail merge, newsletter, liquid, mustache,
    nunjucks, mako, pug, merge tag, own template, custom template, editable, boilerplate, message format]
  hints: [variable, own text, own message, custom message, custom email, wording, layout, theme, substitution,
    interpolate, email, message, sms, text, edit, write, custom, own, subject, footer, signature, invoice, reminder,
    greeting, letter, format string, tag, brand, white label, notification, contract, certificate, snippet, canned]
  packages: [jinja2, mako, ejs, handlebars, nunjucks, pug]
  needs: [constant-templates]
browser access:
  words: [cors, cross origin, preflight, another domain, different domain, subdomain, single page, spa,
    access control allow, blocked by, postmessage]
  hints: [browser, frontend, front end, localhost, port, domain, origin, widget, embed, web app, extension, react, vue,
    angular, dashboard, site, website, partner, blocked, block, fetch, xhr, cdn, mobile]
  packages: [cors, flask_cors, flask-cors]
  needs: [listed-origins]
  may_need: [csrf-protection]
stored objects:
  words: [pickle, yaml, yml, deserialize, serialize, snapshot, restore, persist, saved state, checkpoint, config file,
    redis, weights, joblib, torch, pytorch, scikit, sklearn, numpy, npy, keras, pkl, marshal, shelve, dill, cloudpickle,
    unpickle, memcached, trained model, pretrained, binary blob, object graph, parquet, hdf5, ckpt]
  hints: [save, resume, state, model file, job, queue, cookie, configuration, manifest, backup, load, object, model,
    cache, session, import, upload, settings, game, draft, workspace, celery, task, payload, blob, base64, export, sync,
    transfer, between, share, send, receive, message, socket, copy, paste, settings file, preset, scene]
  packages: [pickle, yaml, pyyaml, joblib, torch, dill, js-yaml]
  needs: [safe-deserialization]
xml:
  words: [xml, soap, rss, atom, opml, gpx, kml, xslt, docx, sitemap, xsd, xliff, camt, sepa, iso 20022, hl7, wsdl, xbrl,
    xhtml, odt, epub, musicxml, nmap report, pom, podcast, svg, tcx, fpml, xmpp, ooxml, wxr, edi, ebics, peppol, xsl,
    dtd, cdata, mathml, osm, xxe]
  hints: [plist, e invoice, ubl, junit, ofx, import, parse, format, feed, statement, invoice, legacy, supplier, erp,
    export file, metadata, file format, upload, file, read, document, standard, interchange, export from]
  packages: [xml, lxml, libxmljs, xml2js]
  needs: [no-xml-entities]
  may_need: [xpath-variables]
ldap:
  words: [ldap, active directory, openldap, freeipa, distinguished name, samaccountname]
  hints: [directory, ad, group membership, domain controller, company login, corporate, groups, employee, staff]
  packages: [ldap, ldap3, ldapjs]
  needs: [ldap-escaping]
expressions:
  words: [expression, formula, arithmetic, math, calculator, custom rule, user defined, snippet, scripting, plugin, dsl,
    eval, evaluate, sandbox, macro, lambda expression, spreadsheet formula, class name, function name, method name,
    module name, dotted path, import path, reflection, dispatch]
  hints: [condition, rule, compute, computed, custom logic, custom code, user supplied, equation, transform, script,
    calculate, filter, pricing rule, custom, dynamic, code, function, define, type in, hook, class, handler name, pick,
    choose, select, factory, strategy, operator, operation, action]
  needs: [no-eval]
patterns:
  words: [regex, regexp, regular expression, wildcard, validate email, glob, re2, redos, fuzzy, tokenize, slugify]
  hints: [pattern, keyword, search, grep, mention, hashtag, blocklist, filter, match, format, word, phrase, text,
    validate, parse, extract, replace, highlight, contain, censor, postcode, phone number, url, email, username, rule,
    route, mask, detect, find, split]
  needs: [safe-regex]
encryption:
  words: [encrypt, decrypt, at rest, cipher, crypto, seal, card number, ssn, sensitive, aes, rsa, pgp, gpg, kms,
    end to end, fernet, field level, encrypted]
  hints: [protect, confidential, dump, vault, unreadable, securely, medical, tax id, store, secret, token, private,
    passport, iban, bank account, health, backup, obfuscate, hide, safe, secure, credentials, password manager, notes,
    key]
  packages: [cryptography, crypto, pycryptodome]
  needs: [strong-encryption]
  may_need: [no-hardcoded-passwords, weak-random]
digests:
  words: [hash, checksum, fingerprint, integrity, tamper, etag, md5, sha, sha1, sha256, digest, hmac, content address,
    tampered, altered, modified in transit]
  hints: [sign, duplicate, deduplicate, verify, anonymize, pseudonym, download, signature, unique, cache key, identical,
    same file, compare, changed, id, anonymous, token, link, url]
  packages: [hashlib]
  needs: [strong-hashes]
money:
  words: [price, amount, quantity, discount, cart, basket, checkout, payment, transfer, schema, pydantic, zod, validate,
    coerce]
  hints: [accept, parse, parameter, field, age, date, rating, range, range check, malformed, invalid, negative, json,
    payload, post, form, input, submit, enter, set, create, endpoint, limit, percent, tip, number, coordinates,
    duration, import]
  needs: [validated-input]
spreadsheet:
  words: [csv, tsv, xlsx, excel, spreadsheet, xls, google sheets, ods]
  hints: [export, download, report, accountant, finance]
  packages: [csv, openpyxl, exceljs]
  needs: [inert-exports]
native code:
  words: [unsafe, cgo, ctypes, cffi, ffi, native, pointer, buffer, packet, frame, zero copy, c library, mmap, memcpy,
    malloc, simd, shared library, dll, dylib, napi, pybind, cython, wasm, syscall, ioctl, endian, varint, allocunsafe,
    libc, binary file, binary format, file header, datagram, udp, protobuf, bitmap, pcm]
  hints: [bytes, binary, decode, decoder, length prefixed, protocol, wire, header, offset, struct, bindings, allocation,
    wrap, wrapper, c, rust, lib, parser, parse, codec, encoder, faster, performance, memory, raw, bit, copy, slice, tcp,
    socket, chunk, checksum, length, stream, image, audio, driver, serial]
  packages: [ctypes, cffi, unsafe]
  needs: [checked-buffers]
temporary files:
  words: [temp, tmp, temporary file, tempfile, scratch, chmod, umask, pid file, lock file, unix socket]
  hints: [temporary, write, disk, convert, intermediate, spool, key file, readable, writable]
  needs: [private-files]
forms:
  words: [csrf, xsrf, form, ajax, htmx]
  hints: [button, submit, post, "403", forbidden, cookie]
  needs: [csrf-protection]
randomness:
  words: [random, unpredictable, lottery, raffle, api key, access key, entropy]
  hints: [key, token, code, id, generate, issue, secret, pin, slug, shuffle, password]
  needs: [weak-random]
