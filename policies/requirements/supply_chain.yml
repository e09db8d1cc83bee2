- id: no-secrets
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to: {topics: [secret, credential, token, api key, password, private key, env file, connection string]}
  rule: Read keys and passwords from the environment (`os.environ`, `process.env`). Put none in a file, test or commit message, even for one commit.
  keep_working: A missing variable must stop the program with a message that names it.
  why: Whatever is pushed stays in the history, and in every clone, after it is deleted.
  references: {cwe: [798], asvs: [v5.0.0-13.3.1]}
  examples:
    wrong: {deploy/.env: "SHOP_DB_PASSWORD=tea4two&cake\n"}
    right: {deploy/.env.example: "SHOP_DB_PASSWORD=\n"}
  enforced_by: [{check: secrets}]
