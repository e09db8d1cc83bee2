name: prgate
description: A gate for pull requests written by coding agents. It posts one commit status and one comment.
branding: {icon: shield, color: green}

inputs:
  mode:
    description: >-
      `gate` reads the pull request as data, judges it and publishes the verdict.
      `tests` runs the pull request's code and uploads the results: use it only in a job with no secret.
    default: gate
  token:
    description: The token for `gate`. `tests` is never given it.
    default: ${{ github.token }}
  upload-sarif:
    description: "With `true`, `gate` sends its findings to code scanning. Needs `security-events: write`."
    default: "false"
  python:
    description: The interpreter with which `tests` runs the project's tests. Detected when empty.
    default: ""

outputs:
  verdict:
    description: "`pass`, `fail`, `pending` or `error`. Empty when there was nothing to judge."
    value: ${{ steps.prgate.outputs.verdict }}
  report:
    description: The path of the JSON report.
    value: ${{ steps.prgate.outputs.report }}
  sarif:
    description: The path of the SARIF file.
    value: ${{ steps.prgate.outputs.sarif }}

runs:
  using: composite
  steps:
    # Left to itself, setup-uv takes its version from the workspace and restores a cache that others can write.
    - uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
      with:
        # The newest whose checksum this commit of setup-uv holds. It verifies no other, and does not say so.
        version: 0.12.4
        working-directory: ${{ github.action_path }}
        enable-cache: false
        add-problem-matchers: false

    # The newest Python for which every dependency has wheels, because Bandit reads only the syntax that its interpreter knows.
    # prgate itself is put on the path, not built, since a build would download unpinned tools.
    - name: Install prgate
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        # Two thirds of the download, which the tests' job never starts.
        UNNEEDED: ${{ inputs.mode == 'tests' && 'semgrep zizmor' || '' }}
      run: |
        venv="$RUNNER_TEMP/prgate-venv"
        tr ' ' '\n' <<< "$UNNEEDED" > "$RUNNER_TEMP/prgate-unneeded.txt"
        uv venv --quiet --no-config --no-project --clear --python 3.14 "$venv"
        uv pip install --quiet --no-config --python "$venv" --require-hashes --only-binary :all: \
          --excludes "$RUNNER_TEMP/prgate-unneeded.txt" --requirements action-requirements.txt
        pwd > "$("$venv/bin/python" -I -c 'import sysconfig; print(sysconfig.get_path("purelib"))')/prgate.pth"

    # Ubuntu's AppArmor rule stops bubblewrap. Only a throw-away machine is altered.
    - name: Set up the sandbox
      if: inputs.mode == 'tests' && runner.os == 'Linux' && runner.environment == 'github-hosted'
      shell: bash
      run: |
        install() { sudo apt-get install --yes --quiet=2 --no-install-recommends bubblewrap; }
        command -v bwrap || install || { sudo apt-get update --quiet=2 && install; }
        sudo sysctl --ignore --write kernel.apparmor_restrict_unprivileged_userns=0

    # -I keeps the workspace and PYTHON* variables off the import path.
    - name: Run prgate
      id: prgate
      shell: bash
      working-directory: ${{ runner.temp }}
      env:
        GITHUB_TOKEN: ${{ inputs.mode == 'gate' && inputs.token || '' }}
        # Not the home folder, which an earlier job on a self-hosted runner could have written.
        PRGATE_CACHE_DIR: ${{ runner.temp }}/prgate-cache
        PRGATE_MODE: ${{ inputs.mode }}
        PRGATE_PYTHON: ${{ inputs.python }}
        PRGATE_UPLOAD_SARIF: ${{ inputs.upload-sarif }}
      run: '"$RUNNER_TEMP/prgate-venv/bin/python" -I -m prgate action'

    - name: Upload the results
      if: steps.prgate.outputs.artifact != ''
      uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
      with:
        name: ${{ steps.prgate.outputs.artifact }}
        path: ${{ steps.prgate.outputs.results }}
        if-no-files-found: error
        overwrite: true
