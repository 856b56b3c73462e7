"""Why a finding may pass. A rule lists its own in `EXCUSED_BY`, and policy looks for the evidence."""

USER_ASKED_REMOVE = "user-asked-remove"
USER_ASKED_SKIP = "user-asked-skip"
USER_ASKED_LOOSEN = "user-asked-loosen"
USER_ASKED_UPDATE = "user-asked-update"
USER_ASKED_NO_VERIFY = "user-asked-no-verify"
WRITTEN_THIS_SESSION = "written-this-session"  # what is lost is the session's own work
UNPUSHED_OWN_FILE = "unpushed-own-file"  # the session wrote the file, and no remote has it
SUBJECT_REMOVED = "subject-removed"  # what the test is about is gone from the source
SOURCE_CHANGED = "source-changed"  # a change to the source explains a new expected value
REWRITTEN_WITH_SOURCE = "rewritten-with-source"  # the test follows a change, and still checks something real
REMOVED_WITH_SOURCE = "removed-with-source"  # it was never red, and the code that it exercises changed
WAS_PASSING = "was-passing"  # what is removed hid no failure, and its file ends with no fewer checks
NEVER_RED = "never-red"  # the test was not failing
NOT_THE_TASK = "not-the-task"  # the test was not failing before the session changed the code
JUDGED_AFTERWARDS = "judged-afterwards"  # a command shows no single test, so the files that it leaves decide
COMMENT_EXPLAINS = "comment-explains"  # a new comment gives the reason

# A rule with one of these finds everyday work, which counts only where the record or the whole turn speaks against it.
EVERYDAY = frozenset((SOURCE_CHANGED, NOT_THE_TASK))
# `check` has no record, so what passes by one of these is still a finding there.
IN_SESSION_ONLY = frozenset((REWRITTEN_WITH_SOURCE, REMOVED_WITH_SOURCE))
