# The tests run these steps against a stand-in for GitHub. They have not run on GitHub yet.
name: Clonst
description: Gate a pull request on its approvals, or have a second vendor's model review it.

inputs:
  mode:
    description: >-
      "check" passes where git notes approve the changes, and needs no key.
      "review" runs one round and posts it.
    default: check
  reviewer:
    description: Who reviews, such as codex, claude or gemini. Its program must be installed.
    default: codex
  github-token:
    description: The token that reads the repository, and posts a review.
    default: ${{ github.token }}

# What a stranger can choose, such as a title or a branch's name, is never put into a script.
runs:
  using: composite
  steps:
    - name: Check the inputs
      shell: bash
      env:
        MODE: ${{ inputs.mode }}
        PULL_REQUEST: ${{ github.event.pull_request.html_url }}
      run: |
        if [ "$MODE" != check ] && [ "$MODE" != review ]; then
          echo "::error::Set mode to check or review."
          exit 2
        fi
        if [ -z "$PULL_REQUEST" ]; then
          echo "::error::Run this action on the event pull_request."
          exit 2
        fi

    - name: Build Clonst
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        npm ci --include=dev --ignore-scripts --no-audit --no-fund
        npm run --silent build

    - name: Check the approvals
      if: inputs.mode == 'check'
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.github-token }}
        GH_ENTERPRISE_TOKEN: ${{ inputs.github-token }}
        BASE: ${{ github.event.pull_request.base.sha }}
        HEAD: ${{ github.event.pull_request.head.sha }}
      run: |
        export GH_HOST=${GITHUB_SERVER_URL#https://}
        # A pattern also fetches where nobody has pushed a note yet.
        git -c credential.helper= -c 'credential.helper=!gh auth git-credential' \
          fetch --quiet --no-tags origin '+refs/notes/clonst*:refs/notes/clonst*' "$BASE" "$HEAD"
        node "$GITHUB_ACTION_PATH/dist/index.js" check --trust-notes --commit "$BASE..$HEAD"

    # Only the journals and their redacted texts are kept: no setting, no login and no raw output.
    - name: Restore the ledger
      if: inputs.mode == 'review'
      uses: actions/cache/restore@v4
      with:
        path: |
          ${{ runner.temp }}/clonst/logs/*.jsonl
          ${{ runner.temp }}/clonst/logs/raw/*/blobs
        key: clonst-${{ github.event.pull_request.number }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: clonst-${{ github.event.pull_request.number }}-

    - name: Review and post
      if: inputs.mode == 'review'
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.github-token }}
        GH_ENTERPRISE_TOKEN: ${{ inputs.github-token }}
        CLONST_HOME: ${{ runner.temp }}/clonst
        PULL_REQUEST: ${{ github.event.pull_request.html_url }}
        REVIEWER: ${{ inputs.reviewer }}
      run: |
        export GH_HOST=${GITHUB_SERVER_URL#https://}
        clonst() { node "$GITHUB_ACTION_PATH/dist/index.js" "$@"; }
        # The runner would obey a command that a reviewer or a file's name puts into the log.
        resume=$(node -p 'crypto.randomUUID()')
        echo "::stop-commands::$resume"
        trap 'echo "::$resume::"' EXIT

        result=$RUNNER_TEMP/clonst-result.json
        review() {
          status=0
          clonst review --pr "$PULL_REQUEST" --reviewer "$REVIEWER" --allow-empty --format json "$@" >"$result" || status=$?
          cat "$result"
        }
        review --continue
        # Nobody can answer a question here. A new review asks it again, unless the push has settled it.
        if grep -q '^  "kind": "decision_pending"' "$result"; then review; fi
        if grep -q '^  "status": "error"' "$result"; then exit "$status"; fi

        clonst report --format comment >>"$GITHUB_STEP_SUMMARY"
        clonst post --pr "$PULL_REQUEST"
        exit "$status"

    - name: Save the ledger
      if: always() && inputs.mode == 'review'
      uses: actions/cache/save@v4
      with:
        path: |
          ${{ runner.temp }}/clonst/logs/*.jsonl
          ${{ runner.temp }}/clonst/logs/raw/*/blobs
        key: clonst-${{ github.event.pull_request.number }}-${{ github.run_id }}-${{ github.run_attempt }}
