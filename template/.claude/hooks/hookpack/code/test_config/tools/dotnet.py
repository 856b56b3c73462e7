"""dotnet test with its project files and run settings, and Pester."""

from hookpack.code.test_config.roles import OFF, Excludes, ExcludesByName, Filter, Floor, RulesOff, Switch

from . import Program, Tool

TOOL = Tool(
    [
        Filter("selection", "TestCaseFilter VSTestTestCaseFilter NUnit/Where"),
        Switch("selection", "IsTestProject", OFF),
        ExcludesByName("selection", "Compile/Remove", split=";"),
        Floor("coverage-floor", "Threshold", split=","),
        Excludes("coverage-omit", "Exclude ExcludeByFile", under="DataCollector", split=",").even_if_new(),
        Excludes("coverage-omit", "PropertyGroup/Exclude PropertyGroup/ExcludeByFile", split=",;"),
        Switch("lint-settings", "TreatWarningsAsErrors", OFF).unless_set("false"),
        Switch(
            "lint-settings",
            "Nullable RunAnalyzers RunAnalyzersDuringBuild EnableNETAnalyzers AnalysisMode WarningLevel",
            OFF,
        ),
        Switch("lint-settings", "dotnet_analyzer_diagnostic.severity", "none silent"),
        Switch("lint-rule-off", "dotnet_diagnostic.*.severity", "none silent"),
        RulesOff("NoWarn WarningsNotAsErrors"),
    ],
    {
        "dotnet": Program(
            "",
            tests="test vstest",
            picks="--filter --filter-class --filter-method",
            bans="--filter-not-class --filter-not-method",
            skips="--list-tests -t",
            floors="/p:Threshold -p:Threshold",
            valued="-c --configuration -f --framework -l --logger -s --settings -r --results-directory --collect",
        ),
        "Invoke-Pester": Program(
            picks="-Tag -TagFilter -TestName -FullNameFilter",
            bans="-ExcludeTag -ExcludeTagFilter -ExcludePath",
            valued="-OutputFile",
        ),
    },
)
