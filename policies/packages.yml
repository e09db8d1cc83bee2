# Package names, model-written from general knowledge. Being listed is no promise that a package is safe.

# Names worth imitating. A new dependency that is nearly one of these is a look-alike.
well_known:
  pypi: >-
    aiobotocore aiodns aiofiles aiohttp aiomysql aiosignal aiosqlite alembic altair amqp annotated-types ansible
    ansible-core anthropic anyio apache-airflow appdirs apscheduler argcomplete argon2-cffi arrow asgiref astroid
    async-timeout asyncpg asyncssh attrs authlib autopep8 awscli azure-core azure-identity azure-storage-blob babel
    backoff bandit bcrypt beautifulsoup4 black bleach blinker bokeh boto boto3 botocore bottle brotli build cachetools
    catboost cattrs celery certifi cffi chardet charset-normalizer chromadb click cloudpickle colorama coloredlogs
    colorlog confluent-kafka coverage croniter cryptography cssselect cython dash dask databases dataclasses-json
    datadog datasets dateparser debugpy decorator deepdiff defusedxml deprecated diffusers dill discord-py distlib
    distro django django-cors-headers django-environ django-extensions django-filter djangorestframework dnspython
    docker docopt docutils duckdb ecdsa elasticsearch email-validator emoji eventlet exceptiongroup fabric factory-boy
    faiss-cpu faker fastapi fastavro fastmcp feedparser filelock flake8 flask flask-cors flask-login flask-migrate
    flask-sqlalchemy flask-wtf flit-core fonttools freezegun frozenlist fsspec furo future gensim geopandas geopy
    gevent gitpython google-api-core google-api-python-client google-auth google-cloud-bigquery google-cloud-storage
    google-genai google-generativeai gradio graphene graphviz greenlet grpcio grpcio-tools gunicorn h11 h5py hatch
    hatchling html5lib httpcore httplib2 httptools httpx huggingface-hub humanize hypercorn hypothesis idna imageio
    importlib-metadata inflection iniconfig invoke ipykernel ipython ipywidgets isodate isort itsdangerous jax jedi
    jellyfish jinja2 jmespath joblib jsonpickle jsonschema jupyter jupyterlab kafka-python keras keyring kombu
    kubernetes langchain langchain-community langchain-core langchain-openai langgraph librosa lightgbm litellm
    llama-index loguru lxml mako markdown markdown-it-py markupsafe marshmallow matplotlib maturin mccabe mcp mkdocs
    mkdocs-material mlflow mock more-itertools moto motor msal msgpack msgspec multidict mypy mypy-extensions
    mysql-connector-python mysqlclient nest-asyncio netaddr networkx nltk notebook nox numba numpy oauthlib ollama
    onnx onnxruntime openai opencv-python opencv-python-headless openpyxl opentelemetry-api opentelemetry-sdk orjson
    packaging pandas paramiko passlib pathspec pdfplumber peewee pendulum pexpect pika pillow pip pip-tools pipenv
    platformdirs playwright plotly pluggy poetry poetry-core polars pre-commit prettytable prometheus-client
    prompt-toolkit protobuf psutil psycopg psycopg2 psycopg2-binary pyarrow pyasn1 pyautogui pycodestyle pycparser
    pycryptodome pycryptodomex pycurl pydantic pydantic-core pydantic-settings pydub pyflakes pygame pygithub pygments
    pyinstaller pyjwt pylint pymongo pymupdf pymysql pynacl pyodbc pyopenssl pyotp pyparsing pypdf pypdf2 pyperclip
    pyqt5 pyqt6 pyright pyserial pyside6 pyspark pytesseract pytest pytest-asyncio pytest-cov pytest-django
    pytest-mock pytest-timeout pytest-xdist python-dateutil python-docx python-dotenv python-jose python-json-logger
    python-magic python-multipart python-slugify python-telegram-bot pytz pywin32 pyyaml pyzmq qrcode rapidfuzz redis
    regex reportlab requests requests-mock requests-oauthlib requests-toolbelt responses respx rich rsa ruamel-yaml
    ruff s3fs s3transfer safetensors sanic scapy scikit-image scikit-learn scipy scrapy seaborn selenium semver
    sentence-transformers sentencepiece sentry-sdk setuptools setuptools-scm shapely simplejson six slack-sdk sniffio
    sortedcontainers soupsieve spacy sphinx sphinx-rtd-theme sqlalchemy sqlmodel sqlparse starlette statsmodels
    streamlit stripe structlog supabase sympy tabulate tenacity tensorboard tensorflow termcolor textual tiktoken
    tokenizers toml tomli tomli-w tomlkit toolz torch torchaudio torchvision tornado tox tqdm traitlets transformers
    trio tweepy twilio twine twisted typeguard typer types-pyyaml types-requests typing-extensions tzdata tzlocal
    ujson unidecode urllib3 uv uvicorn uvloop validators virtualenv waitress watchdog watchfiles web3 websocket-client
    websockets werkzeug wheel whitenoise wrapt wtforms xarray xgboost xlrd xlsxwriter xmltodict xxhash yapf yarl
    yfinance zipp zstandard
  npm: >-
    @actions/core @actions/github @angular/common @angular/core @anthropic-ai/sdk @apollo/client @aws-sdk/client-s3
    @babel/core @babel/parser @babel/preset-env @babel/runtime @biomejs/biome @emotion/react @emotion/styled
    @eslint/js @modelcontextprotocol/sdk @mui/material @nestjs/common @nestjs/core @octokit/core @octokit/graphql
    @octokit/rest @playwright/test @prisma/client @reduxjs/toolkit @sentry/node @supabase/supabase-js
    @tanstack/react-query @testing-library/jest-dom @testing-library/react @types/express @types/jest @types/lodash
    @types/node @types/react @types/react-dom @typescript-eslint/eslint-plugin @typescript-eslint/parser
    @vitejs/plugin-react @vitest/coverage-v8 acorn adm-zip ajv ansi-regex ansi-styles antd archiver argon2 async
    autoprefixer aws-sdk axios babel-jest babel-loader bcrypt bcryptjs better-sqlite3 bignumber.js bluebird
    body-parser bootstrap boxen browserify bullmq chai chalk chart.js cheerio chokidar class-transformer
    class-validator classnames clsx coffee-script coffeescript color colors commander compression concurrently cookie
    cookie-parser core-js cors cross-env cross-fetch cross-spawn crypto-js css-loader csv-parse cypress d3 date-fns
    dayjs debug deepmerge discord.js dompurify dotenv drizzle-orm ejs electron esbuild eslint eslint-config-prettier
    eslint-plugin-import eslint-plugin-react eslint-plugin-react-hooks ethers eventemitter3 execa express
    express-rate-limit express-session express-validator fast-glob fast-xml-parser fastify firebase firebase-admin
    form-data formik framer-motion fs-extra glob globals globby got graphql grunt gulp handlebars helmet highlight.js
    hono html-webpack-plugin http-proxy http-proxy-middleware husky i18next iconv-lite immer immutable inquirer
    ioredis jasmine jest joi jose jquery js-cookie js-yaml jsdom json5 jsonwebtoken jszip knex koa less lint-staged
    lodash lodash-es lru-cache lucide-react luxon markdown-it marked micromatch mime mime-types minimatch minimist
    mkdirp mobx mocha moment moment-timezone mongodb mongoose morgan ms mssql multer mysql mysql2 nanoid next
    next-auth nock node-cron node-fetch node-forge node-sass nodemailer nodemon nuxt nyc open openai ora p-limit
    papaparse passport passport-jwt pg picocolors pino playwright pm2 postcss preact prettier prisma prop-types
    puppeteer qs query-string ramda react react-dom react-hook-form react-icons react-markdown react-native
    react-redux react-router react-router-dom react-scripts recharts redis redux reflect-metadata request rimraf
    rollup rxjs sanitize-html sass semver sequelize sharp shelljs sinon socket.io socket.io-client source-map sqlite3
    storybook strip-ansi stripe styled-components superagent supertest svelte swr tailwind-merge tailwindcss tar
    terser three ts-jest ts-loader ts-node tslib tsup tsx turbo twilio typeorm typescript typescript-eslint uglify-js
    underscore undici uuid validator vite vitest vue vue-router web3 webpack webpack-cli webpack-dev-server winston ws
    xml2js yaml yargs yup zod zustand
  go: >-
    github.com/aws/aws-sdk-go github.com/aws/aws-sdk-go-v2 github.com/boltdb/bolt github.com/burntsushi/toml
    github.com/cenkalti/backoff github.com/charmbracelet/bubbletea github.com/charmbracelet/lipgloss
    github.com/davecgh/go-spew github.com/docker/docker github.com/fatih/color github.com/fsnotify/fsnotify
    github.com/gin-gonic/gin github.com/go-chi/chi github.com/go-git/go-git github.com/go-logr/logr
    github.com/go-playground/validator github.com/go-redis/redis github.com/go-resty/resty
    github.com/go-sql-driver/mysql github.com/gofiber/fiber github.com/golang-jwt/jwt
    github.com/golang-migrate/migrate github.com/golang/mock github.com/golang/protobuf github.com/google/go-cmp
    github.com/google/go-github github.com/google/uuid github.com/gorilla/mux github.com/gorilla/sessions
    github.com/gorilla/websocket github.com/hashicorp/go-multierror github.com/hashicorp/go-retryablehttp
    github.com/jackc/pgx github.com/jmoiron/sqlx github.com/joho/godotenv github.com/json-iterator/go
    github.com/klauspost/compress github.com/labstack/echo github.com/lib/pq github.com/mattn/go-isatty
    github.com/mattn/go-sqlite3 github.com/mitchellh/mapstructure github.com/modelcontextprotocol/go-sdk
    github.com/nats-io/nats.go github.com/onsi/ginkgo github.com/onsi/gomega github.com/pelletier/go-toml
    github.com/pkg/errors github.com/prometheus/client_golang github.com/redis/go-redis github.com/robfig/cron
    github.com/rs/cors github.com/rs/zerolog github.com/samber/lo github.com/shopspring/decimal
    github.com/sirupsen/logrus github.com/spf13/afero github.com/spf13/cobra github.com/spf13/pflag
    github.com/spf13/viper github.com/stretchr/testify github.com/tidwall/gjson github.com/urfave/cli
    github.com/valyala/fasthttp go.etcd.io/bbolt go.mongodb.org/mongo-driver go.opentelemetry.io/otel go.uber.org/zap
    golang.org/x/crypto golang.org/x/exp golang.org/x/mod golang.org/x/net golang.org/x/oauth2 golang.org/x/sync
    golang.org/x/sys golang.org/x/term golang.org/x/text golang.org/x/time golang.org/x/tools google.golang.org/grpc
    google.golang.org/protobuf gopkg.in/yaml gorm.io/gorm k8s.io/api k8s.io/client-go

# Established packages that happen to be close to a well-known name.
namesakes:
  pypi: >-
    aiofile aresponses bpython cchardet cronitor cssselect2 ctransformers dataset django-filer django-rest-framework
    djongo elasticsearch7 elasticsearch8 faiss-gpu fastai grapheme grequests isolate markdown2 ngboost psycopg-binary
    pyaml pymantic pymssql pymupdfb pyshark pyside2 pytest-csv scanpy tensorboardx tensorflowjs tombi unicorn
  npm: >-
    aws-cdk cookies css-parse csv-parser echarts enquirer eventemitter2 global graphiql postcss-js querystring rambda
    source-map-js sqlite uglify-es xml-js
  go: ""

# The Python distributions that provide a module of another name.
imports:
  attr: attrs
  bs4: beautifulsoup4
  bson: pymongo
  corsheaders: django-cors-headers
  Crypto: pycryptodome
  Cryptodome: pycryptodomex
  cv2: opencv-python
  dateutil: python-dateutil
  dns: dnspython
  docx: python-docx
  dotenv: python-dotenv
  fitz: pymupdf
  git: gitpython
  github: pygithub
  grpc: grpcio
  jose: python-jose
  jwt: pyjwt
  MySQLdb: mysqlclient
  nacl: pynacl
  OpenSSL: pyopenssl
  PIL: pillow
  pkg_resources: setuptools
  rest_framework: djangorestframework
  serial: pyserial
  skimage: scikit-image
  sklearn: scikit-learn
  telegram: python-telegram-bot
  win32api: pywin32
  win32com: pywin32
  yaml: pyyaml
  zmq: pyzmq

# What Node provides without a package.
node_modules: >-
  assert async_hooks buffer bun child_process cluster console constants crypto dgram diagnostics_channel dns domain
  events fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream
  string_decoder timers tls tty url util v8 vm vscode wasi worker_threads zlib
