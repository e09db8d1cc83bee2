# The runners that prgate drives.
#   manifests  a folder with one of these is a package, and may be a project of its own
#   is_whole   the outermost such folder runs the tests of all those inside it
#   typed      what a person types to run the tests
#   command    for a runner that is read through its JUnit `reports`; a `wrapper` in the folder replaces its first word
pytest:
  languages: [python]
  manifests: [pyproject.toml, setup.py, setup.cfg, pytest.ini, tox.ini]
  typed: python -m pytest
vitest:
  languages: &script [javascript, typescript]
  manifests: [package.json]
  typed: npx vitest run
jest:
  languages: *script
  manifests: [package.json]
  typed: npx jest
mocha:
  languages: *script
  manifests: [package.json]
  typed: npm test
node:
  languages: *script
  manifests: [package.json]
  typed: npm test
go:
  languages: [go]
  manifests: [go.mod]
  typed: go test
cargo:
  languages: [rust]
  manifests: [Cargo.toml]
  is_whole: true
  typed: cargo test
maven:
  languages: &jvm [java, kotlin, scala, groovy]
  manifests: [pom.xml]
  is_whole: true
  typed: mvn test
  command: mvn --batch-mode --offline test -Dmaven.test.failure.ignore
  wrapper: mvnw
  reports: "**/target/surefire-reports/TEST-*.xml"
gradle:
  languages: *jvm
  manifests: [settings.gradle, settings.gradle.kts, build.gradle, build.gradle.kts]
  is_whole: true
  typed: gradle test
  command: gradle --offline --no-daemon --no-build-cache --continue test
  wrapper: gradlew
  reports: "**/build/test-results/**/TEST-*.xml"
