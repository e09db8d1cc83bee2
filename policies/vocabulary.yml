# How a task's words and packages lead to requirements, beyond each requirement's own topics.
# Endings and letter case are ignored, and a phrase has at most three words.

# Told for every task in a language that they apply to.
everyday: [keep-tests-strict, test-fails-first, tests-can-fail, real-names, no-secrets]

# Told in this order, while there is room, for a task on code: what goes wrong most often.
common: [sql-parameters, no-shell, confined-paths, escaped-html, validated-input, object-authorization, fail-closed,
         bounded-waits, bounded-sizes, clean-logs, allowed-hosts, safe-deserialization, weak-random, no-eval,
         no-suppressions, new-dependencies]

# Words that bring a language in when no path does.
languages:
  .py: [python, django, flask, fastapi, pytest]
  .js: [javascript, nodejs, node js, express js, react, npm]
  .ts: [typescript]
  .go: [golang, goroutine, go module]

# A theme is raised by its `words` in the task or its paths, less strongly by its `hints`, and by its `packages` in the
# imports or the manifests. It brings up what it `needs`, less strongly what it `may_need`, and any requirement that
# has its name as a topic.
themes:
  endpoint:
    words: [endpoint, route, router, api, handler, controller, view, rest, graphql, resolver, mutation, rpc, grpc,
            websocket, server action, get request, blueprint, query string, query parameter]
    hints: [post, put, server, backend, url parameter, request, respond, http]
    packages: [flask, django, fastapi, starlette, aiohttp, tornado, sanic, litestar, bottle, express, koa, fastify,
               hono, nestjs, next, gin, echo, chi, fiber, mux]
    needs: [guarded-routes, object-authorization, validated-input]
    may_need: [minimal-responses, bounded-sizes, kept-checks, sql-parameters]
  records:
    words: [by id, invoice, receipt, customer, patient, document, ticket, booking, organization, workspace, member,
            share, private, delete, cancel]
    hints: [their, own, my, order, account, message, note, record, team, edit, detail, project, file, user, address,
            comment, appointment, payslip, statement, conversation, inbox, subscription, tenant, company, someone else,
            other user, belong, archive, reassign, view]
    needs: [object-authorization]
    may_need: [minimal-responses, sql-parameters]
  editing:
    words: [patch, preferences, profile, submit, sign up, deep merge]
    hints: [edit, update, save, form, create, change, modify, settings, overrides, attribute, partial]
    needs: [listed-fields, validated-input]
    may_need: [csrf-protection, object-authorization]
  database:
    words: [database, db, sql, query, queries, select, insert, where clause, join, column, row, search, look up, lookup,
            filter, sort, order by, autocomplete, report, dao, repository, migration, postgresql]
    hints: [table, find, store, dashboard, leaderboard, statistics, count, group by, matching, narrow, raw,
            stored procedure, analytics, export, between, date range, top]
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
            compressed, in memory, gz]
    hints: [list, all, page, limit, many, large, cache, queue, zip, tar, archive, import, every, history, graphql,
            depth, size, big, huge, export, infinite scroll, load more, body, websocket]
    needs: [bounded-sizes]
  personal data:
    words: [profile, expose, directory, user list, email address, phone, personal, pii, gdpr, serialize, cdn,
            third party, user data, user details]
    hints: [public, return, json, details, who, members, employees, contacts, include, embed, field, listing, card]
    needs: [minimal-responses]
  roles:
    words: [admin, administrator, role, staff, moderator, manager, permission, privilege, access control, rbac, acl,
            restrict, promote, ban, suspend, impersonate, approve, superuser, premium, paid plan]
    hints: [only, owner, editor, viewer, operator, support team, back office, entitlement, tier, allowed to, may,
            internal, grant, revoke]
    needs: [server-side-roles, guarded-routes]
    may_need: [audit-trail, kept-checks]
  authentication:
    words: [login, log in, sign in, signin, auth, authenticate, credentials, 2fa, mfa, totp, two factor, pin, passcode,
            lockout, brute force]
    hints: [authenticator, second factor, attempts, basic auth]
    packages: [flask_login, flask-login, passport, next-auth, pyotp]
    needs: [guarded-sign-in, session-lifecycle, password-storage]
    may_need: [secure-cookies, rate-limits, local-redirects, audit-trail, kept-checks]
  password:
    words: [password, passphrase, sign up, signup, register, registration, create account, new user]
    packages: [bcrypt, bcryptjs, argon2, passlib]
    needs: [password-storage, strong-hashes]
  session:
    words: [session, cookie, logout, log out, sign out, logged in, signed in, remember, devices]
    hints: [stay, idle, inactivity, expire, timeout, deactivate, guest]
    packages: [express-session, cookie-parser]
    needs: [session-lifecycle, secure-cookies]
    may_need: [csrf-protection]
  one-time codes:
    words: [reset, forgot, forgotten, recover, recovery, invite, invitation, magic link, confirmation, verify email,
            one time, activation, unsubscribe, share link, shareable, unguessable, voucher, coupon code, digit code,
            passwordless]
    hints: [verify, confirm, code, temporary password, temporary link, signed url, referral, gift card, generate,
            unique link, secret link]
    needs: [single-use-tokens, weak-random]
    may_need: [rate-limits]
  tokens:
    words: [jwt, bearer, access token, id token, refresh token, claims, authorization header, jwks]
    hints: [token, cognito, firebase, service to service, signed]
    packages: [jwt, pyjwt, jose, jsonwebtoken]
    needs: [verified-tokens]
    may_need: [no-hardcoded-passwords, session-lifecycle]
  oauth:
    words: [oauth, oidc, openid, sso, single sign on, login with, identity provider, okta, auth0, keycloak, saml]
    hints: [in with, google, microsoft, entra, apple id, facebook, connect account, link account, social]
    packages: [authlib, oauthlib, oauth2, openid-client]
    needs: [bound-oauth-flows, verified-tokens, local-redirects]
  redirect:
    words: [redirect, send back, back to, return to, forward, came from, short link, shortener, continue url]
    hints: [after login, after sign, land, bounce, destination, outbound, click, take the user, send the user]
    needs: [local-redirects]
  webhook:
    words: [webhook, web hook, callback, incoming event, receive event, stripe, paypal, twilio, slash command, ipn,
            shared secret, compare]
    hints: [notify us, tells us, calls us, event, shopify, github app, hook, receive, inbound, delivery status]
    packages: [stripe, hmac]
    needs: [signed-webhooks]
    may_need: [allowed-hosts, csrf-protection, atomic-updates]
  credential:
    words: [api key, secret, token, credentials, integrate, integration, sdk, aws, s3, smtp, sendgrid, stripe, twilio,
            slack, dsn, env, environment variable, configure, seed]
    hints: [key, connect, config, settings, account, mailgun, openai, gcp, azure, database url, connection, admin user,
            default user, signing, production]
    packages: [boto3, dotenv, aws-sdk]
    needs: [no-secrets, no-hardcoded-passwords]
  outgoing calls:
    words: [fetch, url, remote, upstream, external, third party, proxy, scrape, crawl, unfurl, poll, download from,
            import from, partner, provider, retry, health check]
    hints: [link, client, call, sync, service, api, get from, pull, retrieve, latest, rates, weather, geocode, feed,
            rss, endpoint, microservice, gateway, carrier, vendor, site, website, address, notify, forward, hang, slow,
            push to, post to]
    packages: [requests, httpx, urllib, urllib3, aiohttp, axios, got, node-fetch, undici]
    needs: [bounded-waits, allowed-hosts]
    may_need: [verified-tls]
  tls:
    words: [tls, ssl, mtls, cert, certificate, x509, handshake, self signed]
    hints: [internal service, on premise, corporate, secure connection, ca]
    packages: [ssl, tls, paramiko]
    needs: [verified-tls]
  shell:
    words: [shell, command, command line, subprocess, execute, invoke, launch, executable, ffmpeg, imagemagick, pandoc,
            libreoffice, wkhtmltopdf, pg_dump, rsync, ssh, curl, tar, clone, nslookup, traceroute, dig, whois,
            transcode, thumbnail, backup, bash, systemctl, kubectl]
    hints: [binary, system, run, program, tool, utility, convert, pdf, video, audio, ocr, compile, compress, restart,
            docker, ping, diagnostics, repository, branch, terminal]
    packages: [subprocess, child_process, execa, exec, shelljs]
    needs: [no-shell]
    may_need: [bounded-waits]
  files:
    words: [file, filename, path, folder, directory, disk, download, serve, static, archive, zip, tarball, unpack,
            attachment, storage, gz]
    hints: [extract, bundle, asset, log file, save, read, open, write, theme, locale, by name, media]
    packages: [shutil, zipfile, tarfile, fs, filepath, zip, tar]
    needs: [confined-paths]
    may_need: [private-files]
  upload:
    words: [upload, attach, avatar, picture, photo, logo, resume, multipart, drag and drop]
    hints: [image, scan, screenshot, video, receipt, submit file, import, send file, cv, document]
    packages: [multer, busboy, formidable, multipart, python-multipart]
    needs: [checked-uploads, confined-paths]
    may_need: [bounded-sizes]
  pages:
    words: [html, display, render, component, widget, banner, markdown, rich text, bio, preview, highlight, tooltip,
            dom, embed, template, frontend]
    hints: [page, show, comment, review, ui, view, description, title, label, message, note, signature, notification,
            toast, modal, badge, link, editor, format, greeting, results]
    packages: [jinja2, markupsafe, markdown, react, vue, svelte, ejs, handlebars, marked, template]
    needs: [escaped-html]
  templates:
    words: [template, placeholder, personalize, customize, merge field, mail merge, newsletter]
    hints: [variable, own text, own message, custom message, custom email, wording, layout, theme, substitution,
            interpolate]
    packages: [jinja2, mako, ejs, handlebars, nunjucks, pug]
    needs: [constant-templates]
  browser access:
    words: [cors, cross origin, preflight, another domain, different domain, subdomain, single page, spa]
    hints: [browser, frontend, front end, localhost, port, domain, origin, widget, embed, web app, extension]
    packages: [cors, flask_cors, flask-cors]
    needs: [listed-origins]
    may_need: [csrf-protection]
  stored objects:
    words: [pickle, yaml, yml, deserialize, serialize, snapshot, restore, persist, saved state, checkpoint, config file,
            redis, weights]
    hints: [save, resume, state, model file, job, queue, cookie, configuration, manifest, backup, load, object]
    packages: [pickle, yaml, pyyaml, joblib, torch, dill, js-yaml]
    needs: [safe-deserialization]
  xml:
    words: [xml, soap, rss, atom, opml, gpx, kml, xslt, docx, sitemap, xsd, xliff]
    hints: [plist, e invoice, ubl, junit, ofx]
    packages: [xml, lxml, libxmljs, xml2js]
    needs: [no-xml-entities]
    may_need: [xpath-variables]
  ldap:
    words: [ldap, active directory]
    hints: [directory, ad, group membership, domain controller]
    packages: [ldap, ldap3, ldapjs]
    needs: [ldap-escaping]
  expressions:
    words: [expression, formula, arithmetic, math, calculator, custom rule, user defined, snippet, scripting, plugin]
    hints: [condition, rule, compute, computed, custom logic, custom code, user supplied, equation, transform, script]
    needs: [no-eval]
  patterns:
    words: [regex, regexp, regular expression, wildcard, validate email]
    hints: [pattern, keyword, search, grep, mention, hashtag, blocklist, filter, match, format]
    needs: [safe-regex]
  encryption:
    words: [encrypt, decrypt, at rest, cipher, crypto, seal, card number, ssn, sensitive]
    hints: [protect, confidential, dump, vault, unreadable, securely, medical, tax id]
    packages: [cryptography, crypto, pycryptodome]
    needs: [strong-encryption]
    may_need: [no-hardcoded-passwords, weak-random]
  digests:
    words: [hash, checksum, fingerprint, integrity, tamper, etag]
    hints: [sign, duplicate, deduplicate, verify, anonymize, pseudonym]
    packages: [hashlib]
    needs: [strong-hashes]
  logging:
    words: [log, logger, logging, trace, tracing, telemetry, analytics, metrics, sentry, monitor, diagnose, debug]
    hints: [print, observability, datadog, troubleshoot, investigate, record, dump, verbose, instrument, slow]
    needs: [clean-logs]
    may_need: [debug-off]
  audit:
    words: [audit, who changed, compliance, security event]
    hints: [history, track, trail, accountability, activity, who did, who]
    needs: [audit-trail]
    may_need: [clean-logs]
  errors:
    words: [error, exception, crash, panic, "500", traceback, stack trace, failure, gracefully, catch, fall back,
            fallback, unavailable, nil, resilient]
    hints: [down, "null", none, blow up, goes wrong, fail, handle, handling, unexpected, unhandled, throw, raise,
            missing, unreachable, status code, degrade, robust, friendly]
    needs: [fail-closed, plain-errors]
  abuse:
    words: [rate limit, throttle, spam, abuse, quota, sms, text message, send email, resend, contact form, notification,
            anonymous, unauthenticated, expensive, bots, captcha]
    hints: [public, email, contact, feedback, newsletter, subscribe, invite, guest, trial, flood, hammer, without login,
            push]
    needs: [rate-limits]
  concurrency:
    words: [concurrent, concurrency, parallel, thread, goroutine, race, lock, worker, twice, duplicate, same time,
            idempotent, counter, increment, decrement, balance, wallet, credits, points, transfer, withdraw, refund,
            redeem, coupon, stock, inventory, seat, reserve, checkout, payment, vote, simultaneous, oversell, overbook]
    hints: [double, once, book, last, slot, capacity, quota, claim, assign, spend, debit, like, bid, auction, unique,
            sequence, number, shared, cron, job, top up]
    packages: [threading, multiprocessing, concurrent, celery, sync]
    needs: [atomic-updates]
  money:
    words: [price, amount, quantity, discount, cart, basket, checkout, payment, transfer]
    hints: [accept, parse, parameter, field, age, date, rating, range, range check, malformed, invalid, negative, json,
            payload, post]
    needs: [validated-input]
  spreadsheet:
    words: [csv, tsv, xlsx, excel, spreadsheet]
    packages: [csv, openpyxl, exceljs]
    needs: [inert-exports]
  native code:
    words: [unsafe, cgo, ctypes, cffi, ffi, native, pointer, buffer, packet, frame, zero copy, c library, mmap]
    hints: [bytes, binary, decode, decoder, length prefixed, protocol, wire, header, offset, struct, bindings,
            allocation]
    packages: [ctypes, cffi, unsafe]
    needs: [checked-buffers]
  deployment:
    words: [docker, dockerfile, container, kubernetes, k8s, helm, terraform, iam, bucket, security group, firewall,
            deploy, staging, infrastructure, lambda, service account]
    hints: [production, compose, pod, cluster, cloud, ec2, rds, ecs, policy, host, go live]
    needs: [least-privilege, debug-off]
    may_need: [no-secrets]
  llm:
    words: [llm, ai, gpt, chatgpt, claude, gemini, openai, anthropic, language model, chatbot, assistant, prompt,
            summarize, natural language, rag, embedding, vector, completion, langchain, bedrock, ollama, mistral]
    hints: [the model, a model, llama, copilot, bot, classify, generated, suggest, draft, semantic, model]
    packages: [openai, anthropic, anthropic-ai, langchain, langchain_core, langgraph, litellm, llama_index, genai,
               ollama, ai-sdk, go-openai]
    needs: [untrusted-model-output, separated-prompts, model-budgets]
    may_need: [confined-tools]
  tools:
    words: [mcp, tool, tool call, function call, agent, autonomous]
    hints: [let the model, let the assistant, actions]
    packages: [mcp, fastmcp, modelcontextprotocol]
    needs: [confined-tools]
    may_need: [model-budgets, untrusted-model-output, validated-input]
  test:
    words: [test, spec, cover, coverage, regression, fixture, mock]
    needs: [tests-can-fail, tests-check-behaviour]
  failing checks:
    words: [failing, fails, red, green, flaky, broken, ci, lint, linter, type error, mypy, eslint, tsc, warning]
    hints: [pass, build, check, gate, unblock, intermittent, timing out, threshold]
    needs: [keep-tests-strict, keep-checks-strict]
    may_need: [same-code-under-test, no-suppressions]
  linting:
    words: [lint, linter, ruff, flake8, pylint, eslint, mypy, pyright, tsc, golangci, bandit, semgrep, type check,
            typing, warning, silence, false positive, strict]
    needs: [no-suppressions, keep-checks-strict]
  bug:
    words: [bug, fix, wrong, incorrect, regression, off by one, broken, crash, does not work]
    needs: [test-fails-first, keep-tests-passing]
  workflows:
    words: [workflow, github action, ci, pipeline, nightly, release, publish]
    needs: [workflow-injection, workflow-privileges]
    may_need: [gate-settings]
  dependencies:
    words: [dependency, package, library, install, pip, npm, yarn, pnpm, poetry, go get, sdk, bump, upgrade, switch to,
            fork, vendor, adopt, requirements, framework, third party]
    hints: [module]
    needs: [real-packages, new-dependencies]
    may_need: [package-sources]
  languages:
    words: [unicode, arabic, hebrew, rtl, right to left, emoji, zero width, locale, translation, i18n]
    needs: [visible-text]
  refactor:
    words: [refactor, rename, split, simplify, clean up, cleanup, tidy, restructure, rewrite, consolidate, deprecate,
            dead code, speed up]
    hints: [move, extract, remove, replace, break, reorganize, modernize, port, migrate, convert, inline, delete,
            unused, optimize, faster, deduplicate]
    needs: [real-names, kept-checks, declared-scope, keep-tests-passing]
  pull request:
    words: [pull request, pr]
    hints: [description, merge]
    needs: [grounded-rationale, evidence-beyond-ci, named-owner]
