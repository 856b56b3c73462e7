from tests.cases import edits

GUARD = "no_swallowed_errors"
PYTHON = "def save(row):\n    store(row)\n"
JS = "export async function save(row) {\n  store(row)\n}\n"
GO = "package a\n\nfunc Save(row Row) error {\n\tstore(row)\n\treturn nil\n}\n"
CALL = "store(row)"
ARM = "fn load() { match read() { Ok(_) => done(), Err(_) => {} } }\n"


def python(handler, body):
    return f"try:\n        store(row)\n    {handler}:\n        {body}"


def go(body):
    return f"if err := store(row); err != nil {{\n\t\t{body}\n\t}}"


# fmt: off
CASES = [
    *edits(
        GUARD, "app/save.py", PYTHON,
        bare=(CALL, python("except", "pass"), python("except", "raise"), "empty `except` swallows every error"),
        broad=(CALL, python("except Exception as e", "..."), python("except Exception as e", "log(e)"), "every error"),
        in_tuple=(CALL, python("except (OSError, BaseException)", "pass"),
                  python("except (OSError, KeyError)", "pass"), "every error"),
        docstring=(CALL, python("except Exception", "'fine'"), '"""try: x\n    except: pass"""', "every error"),
        suppress=(CALL, f"with suppress(Exception):\n        {CALL}", f"with suppress(KeyError):\n        {CALL}",
                  "`suppress`"),
        aliased=(CALL, f"from contextlib import suppress as hush\n    with hush(Exception):\n        {CALL}",
                 f"from contextlib import suppress as hush\n    with hush(KeyError):\n        {CALL}", "`suppress`"),
        returns=(CALL, python("except Exception", "return"), python("except Exception", "return []"), "only returns"),
        unparsable=(CALL, "print 'a'\n    " + python("except", "pass"), "print 'except: pass'", "every error"),
        newest=(CALL, "type T[U] = U\n    " + python("except* Exception", "pass"), "type T[U] = U", "every error"),
    ),
    *edits(
        GUARD, "src/save.ts", JS,
        block=(CALL, "try { store(row) } catch {}", "try { store(row) } catch (e) { log(e) }", "empty `catch`"),
        comment=(CALL, "try { store(row) } catch (e) {\n // fine\n }", "log(`try {} catch {}`)", "empty `catch`"),
        promise=(CALL, "store(row).catch(() => {})", "store(row).catch(report)", "empty `.catch`"),
        then=(CALL, "store(row).then(done, () => {})", "store(row).then(done, report)", "`.then`"),
        fallback=(CALL, "await store(row).catch(() => null)", "const id = await store(row).catch(() => null)",
                  "empty `.catch`"),
        after_regex=(CALL, "split(/['\"]/); try { a() } catch {}", "split(/try { a } catch {}/)", "empty `catch`"),
    ),
    *edits(
        GUARD, "save.go", GO,
        blank=(CALL, "err := store(row)\n\t_ = err", "n := store(row)\n\t_ = n", "assigned to `_`"),
        within_a_word=(CALL, "_ = closeErr", "_ = stderr", "assigned to `_`"),
        empty=(CALL, go(""), go("log.Print(err)"), "empty body"),
        reversed=(CALL, "if nil != err {}", "if nil != row {}", "empty body"),
        recovered=(CALL, "defer func() { _ = recover() }()", "defer func() { log(recover()) }()", "`recover`"),
        recovered_if=(CALL, "if r := recover(); r != nil {}", "if r := recover(); r != nil { log(r) }", "`recover`"),
        visitor=(CALL, f"retry(func() error {{ {go('return nil')} }})",
                 f"rows.ForEach(func(row Row) error {{ {go('return nil')} }})", "returns nil"),
        nil=(CALL, go("return nil"), go("return err"), "returns nil"),
    ),
    *edits(
        GUARD, "src/save.rs", "fn save(row: Row) {\n    store(row);\n}\n",
        arm=(CALL, "match store(row) { Ok(_) => done(), Err(_) => {} }",
             "match store(row) { Ok(_) => done(), Err(Missing) => {}, Err(e) => log(e) }", "empty `Err` arm"),
        not_test=("fn save", f"#[cfg(not(test))]\n{ARM}fn save", f"#[inline]\n#[cfg(test)]\n{ARM}fn save", "`Err`"),
    ),
    *edits(
        GUARD, "src/main/java/Save.java", "class Save {\n    void save() {\n        store(row);\n    }\n}\n",
        broad=(CALL, "try { store(row); } catch (Exception e) {}",
               "try { store(row); } catch (Exception e) { throw new Fault(e); }", "every error"),
    ),
    *edits(
        GUARD, "Save.ps1", "function Save($row) {\n    Set-Row $row\n}\n",
        silent=("Set-Row $row", "Set-Row $row -ErrorAction SilentlyContinue", "Set-Row $row -ErrorAction Stop",
                "ignored in silence"),
        short=("Set-Row $row", "Set-Row $row -ea:Ignore", "Write-Host '-ea Ignore'", "ignored in silence"),
        trap=("Set-Row $row", "trap { continue }", "trap { break }", "`trap`"),
        catch=("Set-Row $row", "try { Set-Row $row } catch { }", "try { Set-Row $row } catch { throw }", "`catch`"),
    ),
]
