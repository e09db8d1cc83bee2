# The words by which responses, logs, secrets and sizes are known, as regular expressions over names in snake_case.

# Whole dotted names of calls that send their arguments to the client.
responses: >-
  (?x) (res|response|reply|ctx|c|w|h|next_response|self)\.(\w+\.)*(json|send|end|write|text|html|string|indented_json|send_string|response
    |abort_with_status_json)
  | (\w+\.)?(jsonify|make_response|abort|http_exception|json_response|http_response\w*|plain_text_response|html_response|response|json)
  | http\.error | json\.new_encoder\.encode | echo\.new_http_error

# Dotted names of a stack trace, and of the whole environment.
stack_traces: (^|\.)(traceback\.format_\w+|format_exc|debug\.stack|(e|err|error|ex|exc|exception|\w+_error)\.stack)$
environments: ^(process\.env|os\.environ)$

# A name in a condition that holds only during development.
development: debug|node_env|(^|_)dev(_|$|elopment)|(^|_)prod(_|$|uction)|verbose

# The status of an error that nobody expected.
server_errors: (http_)?500\w*|(status_)?internal_server_error

# The end of the name of a value that must stay secret.
secrets: >-
  (?x) (^|_)(password|passwd|passphrase|secret|secret_key|secret_access_key|private_key|api_key|apikey|authorization|jwt|card_number|cvv
  |(access|refresh|auth|api|bearer|session|reset|id|bot|jwt|github|slack)_token)$
not_secrets: (^|_)(has|is|use|uses|with|needs?|requires?|show|no|missing|masked|redacted|hashed|encrypted|valid|invalid|err|reset)_(\w+_)?(password|secret|api_key|jwt|authorization|access_token|auth_token)$

# Whole dotted names: calls that write to a log, calls that print, and what holds a request's credentials.
logs: (\w+\.)*_?(log|logger|logging|slog|logrus|zap|\w+_logger)\.(\w+\.)*(debug|info|warn|warning|error|exception|critical|fatal|trace|log|print|msg)(f|ln|w)?
prints: print|console\.(log|info|debug|warn|error)|fmt\.print(f|ln)?
request_headers: (\w+\.)?(req|request|r)\.(headers?|cookies)

# Whole names of calls that keep all of their argument's text.
formatting_calls: str|repr|format|sprintf|stringify|dumps|dict|string|to_string|any

# A field of a model that no client may see, and what keeps it from them.
secret_fields: (?im)^[\s"'`]*(\w*password\w*|passwd|pw_?hash|(totp|otp|mfa|two_?factor)_?secret)\b["'`?!]?\s*[:=\s]\s*(?!bool)[^\n]*
hidden_fields: '(?i)select:\s*false|json:"-"|exclude|SecretStr|toJSON|defaultScope|write_only|MarshalJSON|omit'

# Whole names: what turns a record into all its fields, and what in a decorator names the fields of a response.
all_fields: dict|doc|data_values|to_object|model_dump|asdict|model_to_dict|vars|jsonable_encoder|list
response_schemas: response|response_model|marshal_with|use_interceptors

# In the declaration of a model that a database holds.
stored_models: Column\(|mapped_column\(|models\.\w+Field\(|table=True|Schema\(|DataTypes\.|^model\b

# Whole names of the calls and options by which a query names the fields that it wants.
projections: select|omit|only|defer|values|values_list|attributes|projection|with_entities|load_only|columns|scope|count|exists

# Anywhere in a name: the password is hashed or encrypted.
hashing: hash(?!ed_password|$)|(?<!password_)hash$|crypt|argon|pbkdf|set_password|make_password|digest|fernet|cipher

# Whole names of calls and options that take a number of records, and of calls that allocate or repeat so many times.
page_sizes: limit|take|per_page|page_size|fetchmany|set_max_results
allocations: range|bytearray|alloc|alloc_unsafe|array|repeat|make|random_bytes|urandom|token_bytes|token_hex|zeros|pad_start|pad_end

# Whole names that put an upper limit on a number.
limits: min|max|clamp|le|lt|lte|conint|maximum|max_value_validator|max_bytes_reader|limit_reader
