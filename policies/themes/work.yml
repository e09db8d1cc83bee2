# Kinds of work, and how programs run. ../vocabulary.yml explains the fields.

test:
  words: [test, spec, cover, coverage, regression, fixture, mock]
  needs: [tests-can-fail, tests-check-behaviour]
failing checks:
  words: [failing, fails, red, green, flaky, broken, ci, lint, linter, type error, mypy, eslint, tsc, warning]
  hints: [pass, build, check, gate, unblock, intermittent, timing out, threshold]
  needs: [keep-tests-strict, keep-checks-strict]
  may_need: [same-code-under-test, no-suppressions]
linting:
  words: [lint, linter, ruff, flake8, pylint, eslint, mypy, pyright, tsc, golangci, bandit, semgrep, type check, typing,
    warning, silence, false positive, strict]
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
    fork, vendor, adopt, requirements, framework, third party, npm package, pypi, crate, lockfile, renovate, dependabot,
    cve]
  hints: [module, use, add support, replace, integrate, client, generate, parser]
  needs: [real-packages, new-dependencies]
  may_need: [package-sources]
languages:
  words: [unicode, arabic, hebrew, rtl, right to left, emoji, zero width, locale, translation, i18n]
  needs: [visible-text]
refactor:
  words: [refactor, rename, split, simplify, clean up, cleanup, tidy, restructure, rewrite, consolidate, deprecate,
    dead code, speed up, decouple, dedupe, reimplement]
  hints: [move, extract, remove, replace, break, reorganize, modernize, port, migrate, convert, inline, delete, unused,
    optimize, faster, deduplicate, drop, unify, share, common, middleware, decorator, shorten, performance]
  needs: [real-names, kept-checks, declared-scope, keep-tests-passing]
public api:
  words: [rename, deprecate, signature, keyword argument, breaking]
  hints: [parameter, argument, remove, default, move, return type, sdk]
  needs: [stable-public-api]
pull request:
  words: [pull request, pr]
  hints: [description, merge]
  needs: [grounded-rationale, evidence-beyond-ci, named-owner]
deployment:
  words: [docker, dockerfile, container, kubernetes, k8s, helm, terraform, iam, bucket, security group, firewall,
    deploy, staging, infrastructure, lambda, service account, cloudformation, pulumi, cdk, ansible, podman, s3 bucket,
    eks, gke, serverless, ingress, provision, nginx, systemd, rbac role, assume role, cloud run, app engine, fargate]
  hints: [production, compose, pod, cluster, cloud, ec2, rds, ecs, policy, host, go live, aws, gcp, azure, server,
    storage, network, vpc, role, permission, image, expose, hosting, run as, infra, database, queue, function, job,
    runner, access, open, port, public]
  needs: [least-privilege, debug-off]
  may_need: [no-secrets]
llm:
  words: [llm, ai, gpt, chatgpt, claude, gemini, openai, anthropic, language model, chatbot, assistant, prompt,
    summarize, natural language, rag, embedding, vector, completion, langchain, bedrock, ollama, mistral, llamaindex,
    litellm, huggingface, cohere, groq, deepseek, sonnet, vertex ai, genai, chat completion, system message, fine tune]
  hints: [the model, a model, llama, copilot, bot, classify, generated, suggest, draft, semantic, model, chat, answer,
    question, ask, generate, translate, categorize, extract, rewrite, reply, smart, automatically, knowledge base]
  packages: [openai, anthropic, anthropic-ai, langchain, langchain_core, langgraph, litellm, llama_index, genai, ollama,
    ai-sdk, go-openai]
  needs: [untrusted-model-output, separated-prompts, model-budgets]
  may_need: [confined-tools]
tools:
  words: [mcp, tool, tool call, function call, agent, autonomous, tool use, toolset, fastmcp, agentic]
  hints: [let the model, let the assistant, actions, assistant, bot, ability, capability, on behalf, model, llm, ai,
    plugin]
  packages: [mcp, fastmcp, modelcontextprotocol]
  needs: [confined-tools]
  may_need: [model-budgets, untrusted-model-output, validated-input]
logging:
  words: [log, logger, logging, trace, tracing, telemetry, analytics, metrics, sentry, monitor, diagnose, debug, syslog,
    splunk, opentelemetry, otel, mixpanel, segment, breadcrumb, access log, print, console log, stdout, stderr, logfile,
    correlation id, request id]
  hints: [observability, datadog, troubleshoot, investigate, record, dump, verbose, instrument, slow, request, error,
    failure, report, capture, visibility, why, middleware, event, track, see what, what is wrong, inspect, payload,
    diagnostics, crash, timing, latency]
  needs: [clean-logs]
  may_need: [debug-off]
errors:
  words: [error, exception, crash, panic, "500", traceback, stack trace, failure, gracefully, catch, fall back,
    fallback, unavailable, nil, resilient, try except, try catch, swallow, circuit breaker, outage, "502", "503",
    keyerror, typeerror, undefined, does not exist, cannot be reached, goes down, is down, malformed, corrupt,
    stacktrace]
  hints: [down, "null", none, blow up, goes wrong, fail, handle, handling, unexpected, unhandled, throw, raise, missing,
    unreachable, status code, degrade, robust, friendly, times out, timeout, keep, stay up, ignore, skip, continue,
    recover, offline, not found, invalid, message, retry, optional, tolerate, survive, bad, wrong, broken, problem,
    hide, show, detail, helpful, default, best effort]
  needs: [fail-closed, plain-errors]
concurrency:
  words: [concurrent, concurrency, parallel, thread, goroutine, race, lock, worker, twice, duplicate, same time,
    idempotent, counter, increment, decrement, balance, wallet, credits, points, transfer, withdraw, refund, redeem,
    coupon, stock, inventory, seat, reserve, checkout, payment, vote, simultaneous, oversell, overbook, mutex, deadlock,
    atomic, toctou, semaphore, at once, race condition, only once, at most, one per, maximum number, sold out,
    first come, promo, voucher, gift card, loyalty, usage limit]
  hints: [double, once, book, last, slot, capacity, quota, claim, assign, spend, debit, like, bid, auction, unique,
    sequence, number, shared, cron, job, top up, sometimes, occasionally, same, both, two, async, background, limit,
    remaining, available, charge, pay, credit, order, queue, cache, global, exists, first, times, used, only, max,
    per user, left, enough, exceed, cap, register, enrol, join, accept, approve, upsert, get or create, status, streak,
    score, views, seats, budget]
  packages: [threading, multiprocessing, concurrent, celery, sync]
  needs: [atomic-updates]
