# Who is asking, and what they may have. ../vocabulary.yml explains the fields.

endpoint:
  words: [endpoint, route, router, api, handler, controller, view, rest, graphql, resolver, mutation, rpc, grpc,
    websocket, server action, get request, blueprint, query string, query parameter, servlet, trpc, openapi, viewset]
  hints: [post, put, server, backend, url parameter, request, respond, http, screen, button, feature, mobile app,
    admin page, webhook]
  packages: [flask, django, fastapi, starlette, aiohttp, tornado, sanic, litestar, bottle, express, koa, fastify, hono,
    nestjs, next, gin, echo, chi, fiber, mux]
  needs: [guarded-routes, object-authorization, validated-input]
  may_need: [minimal-responses, bounded-sizes, kept-checks, sql-parameters]
records:
  words: [by id, invoice, receipt, customer, patient, document, ticket, booking, organization, workspace, member, share,
    private, delete, cancel, tenancy, idor, other people, another user]
  hints: [their, own, my, order, account, message, note, record, team, edit, detail, project, file, user, address,
    comment, appointment, payslip, statement, conversation, inbox, subscription, tenant, company, someone else,
    other user, belong, archive, reassign, view, draft, playlist, wishlist, cart, basket, card, report, photo, album,
    claim, contract, post, thread, task, item, profile, id, uuid, slug, remove, download, open, see, access, rename,
    duplicate, transfer, history, client, employee, student, driver, seller]
  needs: [object-authorization]
  may_need: [minimal-responses, sql-parameters]
editing:
  words: [patch, preferences, profile, submit, sign up, deep merge, mass assignment, bulk edit, bulk update,
    request body, any field, all fields, arbitrary, custom field, metadata, prototype pollution, dotted path]
  hints: [edit, update, save, form, create, change, modify, settings, overrides, attribute, partial, set, toggle,
    rename, merge, apply, import, register, signup, sync, options, config, answers, questionnaire, wizard, copy, clone,
    put, upsert, combine]
  needs: [listed-fields, validated-input]
  may_need: [csrf-protection, object-authorization]
personal data:
  words: [profile, expose, directory, user list, email address, phone, personal, pii, gdpr, serialize, cdn, third party,
    user data, user details, leak, redact, mask, dto, public api, public profile, anonymous, sensitive]
  hints: [public, return, json, details, who, members, employees, contacts, include, embed, field, listing, card, user,
    customer, author, people, attendee, reviewer, summary, share, partner, autocomplete, lookup, search, endpoint, api,
    show, display, name, avatar, owner, seller, buyer, driver, participant, leaderboard, followers, response, payload,
    page, feed, send to]
  needs: [minimal-responses]
roles:
  words: [admin, administrator, role, staff, moderator, manager, permission, privilege, access control, rbac, acl,
    restrict, promote, ban, suspend, impersonate, approve, superuser, premium, paid plan, sudo, authorize,
    authorization, super admin, log in as, act as, on behalf of, view as, maintenance mode, moderation]
  hints: [only, owner, editor, viewer, operator, support team, back office, entitlement, tier, allowed to, may,
    internal, grant, revoke, team lead, supervisor, teacher, doctor, accountant, finance, hr, paying, pro, subscriber,
    hide, dashboard, feature flag, everyone, all users, support, payroll, salary, purge, force, override, trigger,
    global, manage, lock, unlock, publish, reject, maintainer, dispatcher, clerk, agent]
  needs: [server-side-roles, guarded-routes]
  may_need: [audit-trail, kept-checks]
authentication:
  words: [login, log in, sign in, signin, auth, authenticate, credentials, 2fa, mfa, totp, two factor, pin, passcode,
    lockout, brute force, webauthn, passkey, logon, log on, unlock]
  hints: [authenticator, second factor, attempts, basic auth, get in, username, password, code, verify, identity, kiosk]
  packages: [flask_login, flask-login, passport, next-auth, pyotp]
  needs: [guarded-sign-in, session-lifecycle, password-storage]
  may_need: [secure-cookies, rate-limits, local-redirects, audit-trail, kept-checks]
password:
  words: [password, passphrase, sign up, signup, register, registration, create account, new user, credentials, pbkdf2,
    bcrypt, argon2, scrypt, passcode]
  hints: [onboarding, account, user, pin]
  packages: [bcrypt, bcryptjs, argon2, passlib]
  needs: [password-storage, strong-hashes]
session:
  words: [session, cookie, logout, log out, sign out, logged in, signed in, remember, devices, logged out, signed out,
    kick out, revoke, log out everywhere, still signed, still logged, stolen, shared computer]
  hints: [stay, idle, inactivity, expire, timeout, deactivate, guest, login, sign in, device, browser, visit, tab, cart,
    basket, switch account, password change, token, disable, suspend, still, account, deleted, removed, banned, fired,
    offboard, role change, keep, persist, preference]
  packages: [express-session, cookie-parser]
  needs: [session-lifecycle, secure-cookies]
  may_need: [csrf-protection]
one-time codes:
  words: [reset, forgot, forgotten, recover, recovery, invite, invitation, magic link, confirmation, verify email,
    one time, activation, unsubscribe, share link, shareable, unguessable, voucher, coupon code, digit code,
    passwordless, otp, nonce, temporary access, expiring, enrol, enroll, claim link, pairing code, backup code,
    recovery code, security code, login link, reset link, one off, single use]
  hints: [verify, confirm, code, temporary password, temporary link, signed url, referral, gift card, generate,
    unique link, secret link, link, join, email, send, token, access, guest, temporary, expire, approve, accept,
    password, locked out, random, secret, lose, lost, qr code, ticket, download link, claim, redeem, validate email,
    ownership]
  needs: [single-use-tokens, weak-random]
  may_need: [rate-limits]
tokens:
  words: [jwt, bearer, access token, id token, refresh token, claims, authorization header, jwks, jws, jwe, paseto,
    oidc]
  hints: [token, cognito, firebase, service to service, signed, authenticate, auth, gateway, header, scope, audience,
    mobile, identity, user id]
  packages: [jwt, pyjwt, jose, jsonwebtoken]
  needs: [verified-tokens]
  may_need: [no-hardcoded-passwords, session-lifecycle]
oauth:
  words: [oauth, oidc, openid, sso, single sign on, login with, identity provider, okta, auth0, keycloak, saml,
    azure ad, entra id, onelogin, cognito, workos, google account, github account, idp, federated, pkce,
    authorization code]
  hints: [in with, google, microsoft, entra, apple id, facebook, connect account, link account, social, github, gitlab,
    discord, slack, linkedin, twitter, spotify, apple, azure, ad, enterprise, corporate, workspace, consent, connect,
    authorize, their account, provider]
  packages: [authlib, oauthlib, oauth2, openid-client]
  needs: [bound-oauth-flows, verified-tokens, local-redirects]
webhook:
  words: [webhook, web hook, callback, incoming event, receive event, stripe, paypal, twilio, slash command, ipn,
    shared secret, compare, adyen, braintree, paddle, razorpay, mollie, square, sendgrid event, sns, postback,
    pubsub push, posts to us, sends us, call back, status callback, delivery receipt, bounce notification, hmac]
  hints: [notify us, tells us, calls us, event, shopify, github app, hook, receive, inbound, delivery status, github,
    gitlab, slack, zoom, calendly, provider, notification, notify, posts to, ping, incoming, listener, receiver,
    status update, when paid, api key, secret, courier, carrier, bank, gateway, crm, trigger, push, update from,
    confirm, cron, machine, device]
  packages: [stripe, hmac]
  needs: [signed-webhooks]
  may_need: [allowed-hosts, csrf-protection, atomic-updates]
credential:
  words: [api key, secret, token, credentials, integrate, integration, sdk, aws, s3, smtp, sendgrid, stripe, twilio,
    slack, dsn, env, environment variable, configure, seed, hard code, hardcode, default password, service account,
    client secret, access key]
  hints: [key, connect, config, settings, account, mailgun, openai, gcp, azure, database url, connection, admin user,
    default user, signing, production, demo, default, initial, first, bootstrap, admin, administrator, superuser,
    sample, login, password, hook up, set up, client, ftp, sftp, redis, broker, jwt, encrypt]
  packages: [boto3, dotenv, aws-sdk]
  needs: [no-secrets, no-hardcoded-passwords]
audit:
  words: [audit, who changed, compliance, security event, soc2, sox, hipaa, forensic, non repudiation, accountable,
    paper trail, change log, who deleted, who approved, who viewed, who accessed]
  hints: [history, track, trail, accountability, activity, who did, who, afterwards, later, record, log, admin, delete,
    export, override, approve, change, impersonate, keep a record, timeline, regulator, legal, evidence, revoke, grant,
    refund, manual]
  needs: [audit-trail]
  may_need: [clean-logs]
abuse:
  words: [rate limit, throttle, spam, abuse, quota, sms, text message, send email, resend, contact form, notification,
    anonymous, unauthenticated, expensive, bots, captcha, ratelimit, "429", scraper, brute force, ddos, per minute,
    per hour, mail, e mail, phone call, whatsapp, tell a friend, refer, anyone can]
  hints: [public, email, contact, feedback, newsletter, subscribe, invite, guest, trial, flood, hammer, without login,
    push, anyone, send, text, code, otp, sign up, signup, reset, search, generate, export, vote, comment, free, costly,
    api key, report, friend, any address, share, remind, nudge, poke, message, request, submit, check availability,
    lookup, visitor, without]
  needs: [rate-limits]
