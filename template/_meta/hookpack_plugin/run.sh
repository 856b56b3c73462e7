# Starts Python for a hook of the plugin, unless it would only step aside. hooks.json sources this, with $event set.
# shellcheck shell=sh
case $SKIP_HOOK_DISPATCH in '' | 0 | false | False) ;; *) exit 0 ;; esac
cd "$CLAUDE_PROJECT_DIR" 2>/dev/null || exit 0

# Python leaves this mark once it has seen that the project's own hooks run in this session.
mark=$CLAUDE_PLUGIN_DATA/wired-$CLAUDE_CODE_SESSION_ID
if [ -f .claude/settings.json ] && [ -f "$mark" ] && [ "$mark" -nt .claude/settings.json ]; then
  [ "$event" = SessionEnd ] && rm -f "$mark"
  exit 0
fi

until [ -e .git ]; do
  [ . -ef .. ] && exit 0
  cd -P .. || exit 0
done

cd "$CLAUDE_PLUGIN_ROOT" || exit 0 # in the repository, its files could choose the python3, as a version manager lets them
entry=_meta/hookpack_plugin/_dispatch.py
case $event in Post*) exec python3 -ISXutf8 $entry claude "$event" ;; esac # this saves a fork
python3 -ISXutf8 $entry claude "$event" ||
  echo '{"systemMessage":"The hookpack plugin needs python3, 3.9 or later, on PATH. Nothing is guarded."}'
