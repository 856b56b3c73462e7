# prettier-ignore
---
name: hookpack

on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Judge the pull request with the base's copy of the pack
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
          HEAD: ${{ github.event.pull_request.head.sha }}
        run: |
          git worktree add --quiet --detach "$RUNNER_TEMP/base" "$BASE"
          pack="$RUNNER_TEMP/base/.claude/hookpack"
          # The pull request that installs the pack has no base copy.
          [ -f "$pack" ] || pack=.claude/hookpack
          # Only the last line decides: a base from before 0.2.0 writes no summary.
          python3 -I "$pack" check "$BASE..$HEAD" --markdown >> "$GITHUB_STEP_SUMMARY" || true
          python3 -I "$pack" check "$BASE..$HEAD" --github
