"""Programs that can switch the pack or git's hooks off."""

INSTALLERS = ("copier", "hookpack")
HOOK_MANAGERS = ("pre-commit", "pre_commit", "prek", "lefthook", "husky", "hk", "overcommit")
RUN_HOOKS = ("commit", "push", "merge", "pull", "rebase", "am", "cherry-pick", "revert")  # git's commands that do
