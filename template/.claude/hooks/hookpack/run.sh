# Starts Python for a hook. Each client's wiring sources this at the root, with the client in $2 and the event in $4.
# The braces make the shell read it whole: a damaged copy does nothing, and the wiring's own trap answers.
# shellcheck shell=sh
{
  trap - 0
  client=$2 event=$4 entry=.claude/hooks/_dispatch.py
  repair="git checkout HEAD -- $entry .claude/hooks/hookpack"
  broken="Python (hook_python) or $entry is missing or broken"

  case $SKIP_HOOK_DISPATCH in '' | 0 | false | False) ;; *) exit 0 ;; esac
  if [ "$client" = claude ] && [ -n "$COPILOT_PROJECT_DIR" ] && [ -z "$CLAUDE_CODE_SESSION_ID" ]; then
    [ -f .github/hooks/hookpack.json ] && exit 0 # Copilot CLI runs Claude Code's wiring as well as its own
  fi
  unset CLAUDE_PROJECT_DIR # it may name a subfolder
  if [ "$event" = PostEdit ]; then # Gemini CLI's, which only passes on a warning that is waiting
    set -- .claude/hooks/state/gemini/*.note
    [ -e "$1" ] || exit 0
    event=PostToolUse
  fi

  IFS= read -r python <.claude/hooks/hookpack/hook_python.txt
  case $python in \~/*) python=$HOME/${python#??} ;; esac
  # After a call nothing is left to refuse, and `exec` saves a fork.
  case $event in Post*) [ -r $entry ] && exec "$python" -ISXutf8 $entry "$client" "$event" ;; esac
  "$python" -ISXutf8 $entry "$client" "$event" && exit 0

  if [ "$event" != PreToolUse ]; then
    [ "$client" = copilot ] && key='"type":"progress","message"' || key='"systemMessage"'
    echo "{$key:\"hookpack: $broken. Run .claude/hookpack doctor.\"}"
    exit 0
  fi
  grep -qF -e "\"command\":\"$repair\"" -e "\"command\": \"$repair\"" && exit 0
  why="BLOCKED: $broken. At the root, run \`$repair\`, or ask the user to run .claude/hookpack doctor."
  if [ "$client" = copilot ]; then # it gives the model a reason only from JSON
    echo "{\"permissionDecision\":\"deny\",\"permissionDecisionReason\":\"$why\"}"
    exit 0
  fi
  echo "$why" >&2
  exit 2
}
