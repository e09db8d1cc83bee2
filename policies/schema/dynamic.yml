tests:
  description: How the repository's tests are run. With this key, a pull request waits for their results.
  type: object
  additionalProperties: false
  properties:
    runner:
      description: Detected when absent. With a `command`, it is junit.
      enum: [pytest, jest, vitest, mocha, node, go, cargo, maven, gradle, junit]
    setup:
      description: A shell command that installs dependencies in the copy. It alone may use the network.
      type: string
      minLength: 1
    arguments:
      description: More arguments for the runner.
      type: array
      items: {type: string}
    command:
      description: For any other runner, a shell command that writes JUnit XML to `$JUNIT_XML` or to `reports`.
      type: string
      minLength: 1
    reports:
      description: Where the command leaves its JUnit XML, such as target/surefire-reports/*.xml.
      type: string
      pattern: "^[^/]"
    directory:
      description: The folder in which the setup and the tests run.
      type: string
      pattern: '^(?!/)(?!(.*/)?\.\.(/|$)).+'
    env:
      description: Variables for everything that runs. The environment is otherwise cleared.
      type: object
      propertyNames: {pattern: "^[A-Za-z_][A-Za-z0-9_]*$"}
      additionalProperties: {type: string}
    seconds:
      description: The longest that one run of the setup, the tests, a probe or a command may take. 600 when absent.
      type: number
      exclusiveMinimum: 0
      maximum: 3600
    python:
      description: The version of Python to prefer, such as "3.13", where the checkout has no virtual environment.
      type: string
      pattern: '^3\.\d+$'
    services:
      description: Servers to start beside every run, by name. All but postgres and redis need `run`.
      type: object
      propertyNames: {pattern: "^[a-z][a-z0-9_-]*$"}
      properties:
        postgres:
          type: [object, "null"]
          additionalProperties: false
          properties:
            port: {type: integer, minimum: 1024, maximum: 65535}
            user: {type: string, pattern: '^[\w-]+$'}
            password: {type: string, minLength: 1}
            database: {type: string, pattern: '^[\w-]+$'}
        redis:
          type: [object, "null"]
          additionalProperties: false
          properties:
            port: {type: integer, minimum: 1024, maximum: 65535}
      additionalProperties:
        type: object
        required: [run]
        additionalProperties: false
        properties:
          run: {type: string, minLength: 1, description: A shell command that serves on 127.0.0.1 at `$PORT`.}
          port: {type: integer, minimum: 1024, maximum: 65535}
          ready: {type: string, minLength: 1, description: A shell command that succeeds once it can be used.}
    prepare:
      description: A shell command to run before the tests, once the services are up, such as a migration.
      type: string
      minLength: 1
    wait:
      description: With false, pull requests neither run these tests nor wait for them. For a setup that is untried.
      type: boolean
    projects:
      description: Several projects. The keys beside this one are their defaults, and a `setup` there runs once for all.
      type: array
      minItems: 1
      items:
        type: object
        additionalProperties: false
        properties:
          runner: {$ref: "#/properties/tests/properties/runner"}
          setup: {$ref: "#/properties/tests/properties/setup"}
          arguments: {$ref: "#/properties/tests/properties/arguments"}
          command: {$ref: "#/properties/tests/properties/command"}
          reports: {$ref: "#/properties/tests/properties/reports"}
          directory: {$ref: "#/properties/tests/properties/directory"}
          env: {$ref: "#/properties/tests/properties/env"}
          seconds: {$ref: "#/properties/tests/properties/seconds"}
          python: {$ref: "#/properties/tests/properties/python"}
          services: {$ref: "#/properties/tests/properties/services"}
          prepare: {$ref: "#/properties/tests/properties/prepare"}
          affected_by:
            description: Files outside the project that it depends on, where no manifest or import says so.
            $ref: "#/$defs/globs"
        if: {properties: {runner: {const: junit}}, required: [runner]}
        then: {required: [command]}
        dependentSchemas:
          command: {properties: {runner: {enum: [junit]}}}
          reports: {required: [command]}
    mutation_seconds:
      description: The time budget for breaking the changed lines on purpose. 120 when absent.
      type: number
      exclusiveMinimum: 0
      maximum: 3600
    behaviour_seconds:
      description: The time budget for comparing calls, and again for undoing edits one at a time. 240 when absent.
      type: number
      exclusiveMinimum: 0
      maximum: 3600
  if: {properties: {runner: {const: junit}}, required: [runner]}
  then: {required: [command]}
  dependentSchemas:
    command: {properties: {runner: {enum: [junit]}}}
    reports: {required: [command]}
probes:
  description: Requests and commands whose answers are compared between the base and the head.
  type: array
  items:
    type: object
    required: [name]
    additionalProperties: false
    properties:
      name: {type: string, minLength: 1}
      run: {type: string, minLength: 1, description: A shell command. Its exit status and output are compared.}
      serve: {type: string, minLength: 1, description: A shell command that serves HTTP on 127.0.0.1 at `$PORT`.}
      requests:
        description: Lines such as `GET /health` or `POST /orders BODY`, or the path of a .har or .http file.
        if: {type: string}
        then: {format: repository-path, pattern: '\.([hH][aA][rR]|[hH][tT][tT][pP]|[rR][eE][sS][tT])$'}
        else: {type: array, minItems: 1, items: {type: string, pattern: '^([A-Za-z]+\s+)?/'}}
      ignore:
        description: Fields that are not compared, such as `body.version` or `header.x-*`.
        $ref: "#/$defs/strings"
    oneOf: [{required: [run]}, {required: [serve]}]
    dependentSchemas:
      serve: {required: [requests]}
      requests: {required: [serve]}
