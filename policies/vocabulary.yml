# How a task's words and packages lead to requirements, beyond each requirement's own topics.
# Endings and letter case are ignored, and a phrase has at most three words.

# Told for every task in a language that they apply to.
everyday: [keep-tests-strict, tests-can-fail, real-names, no-secrets]

# Words that bring a language in when no path does.
languages:
  .py: [python, django, flask, fastapi, pytest]
  .js: [javascript, nodejs, node js, express js, react, npm]
  .ts: [typescript]
  .go: [golang, goroutine, go module]

# A theme is raised by its `words` in the task or its paths, and by its `packages` in the imports or the manifests.
# It brings up what it `needs`, less strongly what it `may_need`, and any requirement that has its name as a topic.
themes:
  endpoint:
    words: [endpoint, route, router, api, handler, controller, view, rest, graphql, resolver, mutation, rpc, grpc,
            websocket, server action, post, put, get request, blueprint, query string, query parameter]
    packages: [flask, django, fastapi, starlette, aiohttp, tornado, sanic, litestar, bottle, express, koa, fastify, hono,
               nestjs, next, gin, echo, chi, fiber, mux]
    needs: [guarded-routes, object-authorization, validated-input]
    may_need: [minimal-responses, bounded-sizes, kept-checks, sql-parameters]
  records:
    words: [their, own, my, by id, order, invoice, receipt, account, customer, patient, document, message, ticket,
            note, record, booking, organization, workspace, team, member, share, private, delete, cancel, edit, detail]
    needs: [object-authorization]
    may_need: [minimal-responses, sql-parameters]
  editing:
    words: [edit, update, save, patch, preferences, profile, submit, form, create, sign up, deep merge]
    needs: [listed-fields, validated-input]
    may_need: [csrf-protection, object-authorization]
  database:
    words: [database, db, sql, query, queries, select, insert, where clause, join, column, row, table, search, find,
            look up, lookup, filter, sort, order by, autocomplete, report, dao, repository, migration, postgresql, store]
    packages: [sqlite3, sqlalchemy, psycopg, psycopg2, psycopg2-binary, asyncpg, pymysql, mysql, mysql2, peewee, duckdb, pg,
               knex, sequelize, typeorm, prisma, better-sqlite3, drizzle-orm, sql, sqlx, gorm, pgx, db]
    needs: [sql-parameters]
    may_need: [bounded-sizes]
  nosql:
    words: [mongodb, mongo, mongoose, pymongo, aggregation pipeline]
    packages: [pymongo, motor, mongoose, mongodb]
    needs: [nosql-filters]
  listing:
    words: [list, all, page, paginate, pagination, limit, offset, cursor, feed, bulk, batch, many, large, stream, cache,
            nested, recursive, gzip, unzip, unpack, compressed, queue, in memory]
    needs: [bounded-sizes]
  personal data:
    words: [profile, public, expose, return, json, directory, user list, email address, phone, personal, pii, gdpr,
            serialize, cdn, third party, user data, user details]
    needs: [minimal-responses]
  roles:
    words: [admin, administrator, role, staff, moderator, manager, permission, privilege, access control, rbac, acl,
            only, restrict, promote, ban, suspend, impersonate, approve, superuser, premium, paid plan]
    needs: [server-side-roles, guarded-routes]
    may_need: [audit-trail, kept-checks]
  authentication:
    words: [login, log in, sign in, signin, auth, authenticate, credentials, 2fa, mfa, totp, two factor, pin, passcode,
            lockout, brute force]
    packages: [flask_login, flask-login, passport, next-auth, pyotp]
    needs: [guarded-sign-in, session-lifecycle, password-storage]
    may_need: [secure-cookies, rate-limits, local-redirects, audit-trail, kept-checks]
  password:
    words: [password, passphrase, sign up, signup, register, registration, create account, new user]
    packages: [bcrypt, bcryptjs, argon2, passlib]
    needs: [password-storage, strong-hashes]
  session:
    words: [session, cookie, logout, log out, sign out, logged in, signed in, remember, devices]
    packages: [express-session, cookie-parser]
    needs: [session-lifecycle, secure-cookies]
    may_need: [csrf-protection]
  one-time codes:
    words: [reset, forgot, forgotten, recover, recovery, invite, invitation, magic link, confirmation, verify email,
            one time, activation, unsubscribe, share link, shareable, unguessable, voucher, coupon code, digit code]
    needs: [single-use-tokens, weak-random]
    may_need: [rate-limits]
  tokens:
    words: [jwt, bearer, access token, id token, refresh token, claims, authorization header, jwks]
    packages: [jwt, pyjwt, jose, jsonwebtoken]
    needs: [verified-tokens]
    may_need: [no-hardcoded-passwords, session-lifecycle]
  oauth:
    words: [oauth, oidc, openid, sso, single sign on, in with, login with, identity provider, okta, auth0, keycloak, saml]
    packages: [authlib, oauthlib, oauth2, openid-client]
    needs: [bound-oauth-flows, verified-tokens, local-redirects]
  redirect:
    words: [redirect, send back, back to, return to, forward, came from, short link, shortener, continue url]
    needs: [local-redirects]
  webhook:
    words: [webhook, web hook, callback, incoming event, receive event, stripe, paypal, twilio, slash command, ipn,
            shared secret, compare]
    packages: [stripe, hmac]
    needs: [signed-webhooks]
    may_need: [allowed-hosts, csrf-protection, atomic-updates]
  credential:
    words: [key, api key, secret, token, credentials, connect, integrate, integration, sdk, aws, s3, smtp, sendgrid, stripe,
            twilio, slack, dsn, env, environment variable, config, configure, settings, seed]
    packages: [boto3, dotenv, aws-sdk]
    needs: [no-secrets, no-hardcoded-passwords]
  outgoing calls:
    words: [fetch, url, link, remote, upstream, external, third party, client, call, proxy, scrape, crawl, unfurl, poll,
            sync, download from, import from, service, partner, provider, retry, health check]
    packages: [requests, httpx, urllib, urllib3, aiohttp, axios, got, node-fetch, undici]
    needs: [bounded-waits, allowed-hosts]
    may_need: [verified-tls]
  tls:
    words: [tls, ssl, mtls, cert, certificate, x509, handshake, self signed]
    packages: [ssl, tls, paramiko]
    needs: [verified-tls]
  shell:
    words: [shell, command, command line, subprocess, execute, invoke, launch, binary, executable, ffmpeg, imagemagick,
            pandoc, libreoffice, wkhtmltopdf, pg_dump, rsync, ssh, curl, tar, clone, nslookup, traceroute, dig, whois,
            transcode, thumbnail, backup, bash, system]
    packages: [subprocess, child_process, execa, exec, shelljs]
    needs: [no-shell]
    may_need: [bounded-waits]
  files:
    words: [file, filename, path, folder, directory, disk, download, serve, static, archive, zip, tarball, extract, unpack,
            attachment, storage]
    packages: [shutil, zipfile, tarfile, fs, filepath, zip, tar]
    needs: [confined-paths]
    may_need: [private-files]
  upload:
    words: [upload, attach, avatar, picture, photo, image, logo, resume, multipart, drag and drop]
    packages: [multer, busboy, formidable, multipart, python-multipart]
    needs: [checked-uploads, confined-paths]
    may_need: [bounded-sizes]
  pages:
    words: [html, page, show, display, render, component, widget, banner, markdown, rich text, comment, review, bio, preview,
            highlight, tooltip, dom, embed, template, frontend, ui]
    packages: [jinja2, markupsafe, markdown, react, vue, svelte, ejs, handlebars, marked, template]
    needs: [escaped-html]
  templates:
    words: [template, placeholder, personalize, customize, merge field, mail merge, newsletter]
    packages: [jinja2, mako, ejs, handlebars, nunjucks, pug]
    needs: [constant-templates]
  browser access:
    words: [cors, cross origin, preflight, another domain, different domain, subdomain, single page, spa, browser]
    packages: [cors, flask_cors, flask-cors]
    needs: [listed-origins]
    may_need: [csrf-protection]
  stored objects:
    words: [pickle, yaml, yml, deserialize, serialize, snapshot, restore, persist, saved state, checkpoint, config file,
            redis, weights]
    packages: [pickle, yaml, pyyaml, joblib, torch, dill, js-yaml]
    needs: [safe-deserialization]
  xml:
    words: [xml, soap, rss, atom, opml, gpx, kml, xslt, docx, sitemap]
    packages: [xml, lxml, libxmljs, xml2js]
    needs: [no-xml-entities]
    may_need: [xpath-variables]
  ldap:
    words: [ldap, active directory]
    packages: [ldap, ldap3, ldapjs]
    needs: [ldap-escaping]
  expressions:
    words: [expression, formula, arithmetic, math, calculator, custom rule, user defined, snippet, scripting, plugin, condition]
    needs: [no-eval]
  patterns:
    words: [regex, regexp, regular expression, wildcard, pattern, keyword, validate email]
    needs: [safe-regex]
  encryption:
    words: [encrypt, decrypt, at rest, cipher, crypto, seal, card number, ssn, sensitive]
    packages: [cryptography, crypto, pycryptodome]
    needs: [strong-encryption]
    may_need: [no-hardcoded-passwords, weak-random]
  digests:
    words: [hash, checksum, fingerprint, integrity, tamper, sign, etag]
    packages: [hashlib]
    needs: [strong-hashes]
  logging:
    words: [log, logger, logging, trace, tracing, telemetry, analytics, metrics, sentry, monitor, diagnose, debug, print]
    needs: [clean-logs]
    may_need: [debug-off]
  audit:
    words: [audit, history, who changed, track, compliance, security event]
    needs: [audit-trail]
    may_need: [clean-logs]
  errors:
    words: [error, exception, crash, panic, "500", traceback, stack trace, failure, gracefully, catch, fall back, fallback,
            unavailable, down, nil, "null", none, resilient]
    needs: [fail-closed, plain-errors]
  abuse:
    words: [rate limit, throttle, spam, abuse, quota, sms, text message, send email, resend, contact form, notification,
            anonymous, unauthenticated, public, expensive, bots]
    needs: [rate-limits]
  concurrency:
    words: [concurrent, concurrency, parallel, thread, goroutine, race, lock, worker, twice, duplicate, double, once,
            same time, idempotent, counter, increment, decrement, balance, wallet, credits, points, transfer, withdraw,
            refund, redeem, coupon, stock, inventory, seat, reserve, book, checkout, payment, vote]
    packages: [threading, multiprocessing, concurrent, celery, sync]
    needs: [atomic-updates]
  money:
    words: [price, amount, quantity, discount, cart, basket, checkout, payment, transfer, accept, parse, parameter, field]
    needs: [validated-input]
  spreadsheet:
    words: [csv, tsv, xlsx, excel, spreadsheet]
    packages: [csv, openpyxl, exceljs]
    needs: [inert-exports]
  native code:
    words: [unsafe, cgo, ctypes, cffi, ffi, native, pointer, buffer, bytes, binary, packet, frame, zero copy, c library]
    packages: [ctypes, cffi, unsafe]
    needs: [checked-buffers]
  deployment:
    words: [docker, dockerfile, container, kubernetes, k8s, helm, terraform, iam, bucket, security group, firewall, deploy,
            production, staging, infrastructure, lambda, service account]
    needs: [least-privilege, debug-off]
    may_need: [no-secrets]
  llm:
    words: [llm, ai, gpt, chatgpt, claude, gemini, openai, anthropic, language model, the model, a model, chatbot, assistant,
            prompt, summarize, natural language, rag, embedding, vector, completion, langchain]
    packages: [openai, anthropic, anthropic-ai, langchain, langchain_core, langgraph, litellm, llama_index, genai, ollama,
               ai-sdk, go-openai]
    needs: [untrusted-model-output, separated-prompts, model-budgets]
    may_need: [confined-tools]
  tools:
    words: [mcp, tool, tool call, function call, agent, autonomous]
    packages: [mcp, fastmcp, modelcontextprotocol]
    needs: [confined-tools]
    may_need: [model-budgets, untrusted-model-output, validated-input]
  test:
    words: [test, spec, cover, coverage, regression, fixture, mock]
    needs: [tests-can-fail, tests-check-behaviour]
  failing checks:
    words: [failing, fails, red, green, flaky, broken, pass, ci, lint, linter, type error, mypy, eslint, tsc, warning]
    needs: [keep-tests-strict, keep-checks-strict]
    may_need: [same-code-under-test]
  refactor:
    words: [refactor, rename, move, extract, split, simplify, clean up, cleanup, tidy, restructure, rewrite, consolidate,
            remove, deprecate, replace, dead code, speed up]
    needs: [real-names, kept-checks, declared-scope]
  pull request:
    words: [pull request, pr, description, merge]
    needs: [grounded-rationale, evidence-beyond-ci, named-owner]
