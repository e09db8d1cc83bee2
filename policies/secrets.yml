# How to read what Kingfisher finds. Rules are named by its ids, where * stands for any text.

# Meant to be published.
public: ["*-client-id", "*-access-id", "*-api-id", "*-pub-*", "flutterwave-public-key", "*-browser-api-token",
         posthog-project-api-key, devcycle-client-sdk-key, devcycle-mobile-sdk-key]

# Often harmless, so a person decides.
doubtful: [jwt, jwt-base64, "curl-auth-*", kubernetes-secret-yaml, hashicorp-tf-password, mapbox-api-token,
           algolia-api-key, contentful-delivery-api-token, "configcat-*", aws-access-key-id]

# Where made-up keys are usual, besides tests and documentation.
sample_files: ["{example,examples,sample,samples,demo,doc,docs}/", "*{.,-,_}{example,sample,template,dist}",
               "*.{example,sample,template}.*"]

# Stores of private keys, which cannot be searched.
key_stores: ["*.{p12,pfx,jks,keystore,kdbx}"]

# A value that holds one of these was typed, not drawn.
placeholder_marks: [example, placeholder, changeme, change_me, change-me, change-this, change_this, redacted, replace,
                    dummy, your-, your_, xxxxx, "00000000", "12345678", abcdefg, fake, sample, insert, not-a-, not_a_,
                    -here, _here]

# A password made only of these words, and digits, is a stand-in.
stand_in_words: [admin, api, app, auth, bar, baz, ci, database, db, default, demo, dev, foo, github, guest, key, local,
                 mongo, my, mysql, oauth, p, pass, passwd, password, pat, postgres, pw, pwd, redis, root, secret,
                 secure, some, ssw, rd, strong, super, test, the, token, u, user, username, word, x, basic, access, your]
