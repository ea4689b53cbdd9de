name: Serai check
description: Fails a pull request that takes a login away or opens a backend, and marks the line that does it.

inputs:
  base-ref:
    description: What to compare with. The checkout must hold its history, as it does with fetch-depth 0.
    default: origin/${{ github.base_ref || github.event.repository.default_branch }}
  args:
    description: More arguments of serai check, separated by spaces, such as --cluster production.
    default: ''
  release:
    description: The URL of a release with a runtime. Without one, the action builds the Serai that it came with.
    default: ''

outputs:
  sarif:
    description: The findings, as a file for code scanning.
    value: ${{ steps.check.outputs.sarif }}

runs:
  using: composite
  steps:
    - uses: actions/cache@v4
      with:
        path: |
          ~/.cache/serai/charts
          ~/.cache/serai/rendered
        key: serai-${{ github.sha }}
        restore-keys: serai-
    - id: check
      shell: bash
      env:
        SERAI_BASE_REF: ${{ inputs.base-ref }}
        SERAI_ARGS: ${{ inputs.args }}
        SERAI_RELEASE: ${{ inputs.release }}
      run: |
        set -f
        serai=$GITHUB_ACTION_PATH/serai
        export JAVA_HOME=${JAVA_HOME_17_X64:-${JAVA_HOME_17_ARM64:-${JAVA_HOME-}}}
        if [ -n "$SERAI_RELEASE" ]; then
          mkdir -p "$RUNNER_TEMP/serai"
          curl -fsSL "$SERAI_RELEASE" | tar xz -C "$RUNNER_TEMP/serai" --strip-components=1
          serai=$RUNNER_TEMP/serai/bin/serai
        fi
        status=0
        "$serai" check --base-ref "$SERAI_BASE_REF" $SERAI_ARGS \
          -o github -o "markdown=$GITHUB_STEP_SUMMARY" -o "sarif=$RUNNER_TEMP/serai.sarif" || status=$?
        if [ "$status" -le 1 ]; then echo "sarif=$RUNNER_TEMP/serai.sarif" >> "$GITHUB_OUTPUT"; fi
        exit "$status"
