#include "core/base/credentials.h"
#include "core/base/wording.h"
#include "core/formats/json/plan_json_writer.h"
#include "core/formats/plan_text_writer.h"
#include "core/inspect/saved_inspection.h"
#include "core/inspect/sharing.h"
#include "tests/support/scripts.h"
#include "tests/support/test_registry.h"

#include <QTemporaryDir>

namespace pigscope::test {

class SharingTest : public QObject {
    Q_OBJECT

    static InspectOptions given(const QString& parameterFile) {
        InspectOptions options;
        must(addParameterFile(options.parameters, {"site", parameterFile}, &options.writtenParameters));
        return options;
    }

    /// All that an export could draw on.
    static QString shared(const SourceText& source, const InspectOptions& options) {
        const Inspection real = must(inspect(source, options));
        const Result<Inspection> masked = sharedInspection(real, options);
        if (!masked)
            return "hunter: " + errorOf(masked);
        return masked->source.text + masked->outline.imports.texts.values().join('\n') +
               writePlanText(masked->traces.first().result()) +
               sharedInput(real, options).optionTexts().join('\n');
    }

    QString savedText(const SourceText& source, const InspectOptions& options) {
        must(saveInspection({source, options}, m_folder.filePath("a.pigscope")));
        return must(readTextFile(m_folder.filePath("a.pigscope"))).text;
    }

    QTemporaryDir m_folder;

private slots:
    void namesAreToldApart() {
        for (const char* name : {"password", "DB_PASSWORD", "dbPasswd", "PGPASSWORD", "db_pass", "pwd",
                                 "apiKey", "API_TOKEN", "fs.s3a.secret.key", "fs.s3n.awsSecretAccessKey",
                                 "fs.s3a.access.key", "fs.azure.account.key.x.blob.core.windows.net"})
            QVERIFY2(isCredentialName(name), name);
        for (const char* name : {"key", "join_key", "passes", "bypass", "passenger", "author", "tokens",
                                 "tokenizer", "token_count", "password_file", "secretary"})
            QVERIFY2(!isCredentialName(name), name);
    }

    void urisKeepAllButTheirCredentials() {
        QCOMPARE(withoutCredentials("ftp://u:p@ss@h/a@b,s3://K:a/b@c/d"), "ftp://u:****@h/a@b,s3://K:****@c/d");
        QCOMPARE(withoutCredentials("jdbc:x://h:1/d?user=u&password=p&a=b;PWD={a;b};"),
                 "jdbc:x://h:1/d?user=u&password=****&a=b;PWD=****;");
        QCOMPARE(withoutCredentials("jdbc:oracle:thin:u/p@h"), "jdbc:oracle:thin:u/****@h");
        QCOMPARE(withoutCredentials("http://h/p#access_token=12"), "http://h/p#access_token=****");
        for (const QString plain : {"hdfs://nn:8020/user/a@b/day=1", "wasb://box@acct/x", "token == 'a'",
                                    "Credentials : #Tokens=1, #SecretKeys=0"})
            QCOMPARE(withoutCredentials(plain), plain);
    }

    void noCredentialIsShared_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("parameters");
        const auto row = [](const char* name, const QString& head, const QString& path, const QString& argument,
                            const QString& parameters) {
            QTest::newRow(name) << phrase("%1\na = LOAD '%2' USING my.Loader(%3); STORE a INTO 'kept';", head,
                                          path, argument)
                                << parameters;
        };
        row("unused", "", "f", "", "other=hunter2");
        row("given", "", "f", "'$db_password'", "db_password=hunter2");
        row("default", "%default PASSWORD 'hunter2'", "f", "'$PASSWORD'", "");
        row("overridden default", "%default PASSWORD hunter1;", "f", "'$PASSWORD'", "PASSWORD=hunter2");
        row("through a declare", "%declare conn 'u/${secret}x'", "f", "'$conn'", "secret=hunter2");
        row("through the file", "", "f", "'$conn'", "secret=hunter2\nmid=$secret\nconn=u/$mid");
        row("into a credential", "%declare password '$p'", "f", "'$p'", "p=hunter2");
        row("set", "SET fs.s3a.secret.key 'hunter2';", "f", "", "");
        row("into a set", "set fs.s3a.secret.key $k", "f", "'$k'", "k=hunter2");
        row("user and password", "", "ftp://u:hunter2@h/f", "", "");
        row("into a URI", "", "ftp://$u:$p@h/f", "", "u=me\np=hunter2");
        row("a URI in parts", "%default at 'ftp://'", "$at$login@h/f", "", "login=me:hunter2");
        row("a URI that a parameter begins", "", "${base}hunter2@h/f", "", "base=ftp://me:");
        row("given URI", "", "$url/f", "", "url=jdbc:x://h?password=hunter2&a=b");
        row("as code", "", "f", "$password", "password=\"'hunter2'\"");
        row("comments", "-- %default password 'hunter1'\n/* ftp://u:hunter2@h */ -- SET a.secret hunter3", "f",
            "", "");
        row("commands", "REGISTER s3://k:hunter1@b/*.jar\n%declare d `db --password=hunter2`", "f", "", "");
        row("macro",
            "DEFINE m(x, token) RETURNS r { $r = LOAD 'ftp://u:$x@h' USING L('$token'); };\nb = m('hunter1', "
            "'$t'); c = m($v, 'hunter3'); DUMP b; DUMP c;",
            "f", "", "t=hunter2\nv=hunter4");
        row("database", "DEFINE db a.DBStorage('d', 'u', 'me', 'hunter2', 'UPDATE t SET password = ?');", "f",
            "", "");
    }

    void noCredentialIsShared() {
        QFETCH(QString, script);
        QFETCH(QString, parameters);
        const QString text = shared({"s.pig", script}, given(parameters));
        QVERIFY2(!text.contains("hunter"), qPrintable(text));
        VERIFY_CONTAINS(text, "Store(kept:");
        const QString saved = savedText({"s.pig", script}, given(parameters));
        QCOMPARE(saved.count("hunter"), script.count("hunter"));
    }

    void whatIsNoCredentialStays() {
        const QString script = "%default token 'word'\npassword=LOAD 'pig/$day' AS (word); g = GROUP password "
                               "BY $token; STORE g INTO '$password';";
        InspectOptions options = given("password=pig\nday=pigs");
        options.passes.properties = {
            {"opt.multiquery", "false"}, {"fs.s3a.secret.key", "hunter2"}, {"job.name", "hunter"}};
        const QString text = shared({"s.pig", script}, options);
        VERIFY_CONTAINS(text, "Load(pig/pigs:");
        VERIFY_CONTAINS(text, "Store(****:");
        VERIFY_CONTAINS(text, "opt.multiquery=false\n$day = pigs\n$password = ****");
        QVERIFY(!text.contains("hunter") && !savedText({"s.pig", script}, options).contains("hunter"));
    }

    void plansAreMaskedInEveryForm() {
        const Plan plan = traceOf("a = LOAD 'jdbc:x://h?password=hunter1' USING L('hunter3'); STORE a INTO "
                                  "'ftp://u:hunter2@h/o' USING S('a;pwd=hunter4');",
                                  Engine::Tez)
                              .result();
        for (const QString& text : {writePlanText(plan), QString::fromUtf8(writePlanJson(plan))}) {
            const QString masked = shared({"plan", text, {}, {"hunter3"}}, {});
            QVERIFY2(!masked.contains("hunter"), qPrintable(masked));
            VERIFY_CONTAINS(masked, "Load(jdbc:x://h?password=****:L('****'))");
            QVERIFY(!savedText({"plan", text}, given("password=hunter3")).contains("hunter3"));
        }
    }

    void importsAreMaskedAndStillFound() {
        must(writeFile(m_folder.filePath("m.pig"),
                       "DEFINE rd() RETURNS r { $r = LOAD 'ftp://u:hunter1@h/in'; };"));
        const SourceText script{m_folder.filePath("s.pig"),
                                "IMPORT 's3://k:$secret@b/m.pig'; a = rd(); DUMP a;"};
        const Inspection real = must(inspect(script, given("secret=hunter2")));
        QVERIFY(!savedText(script, given("secret=hunter2")).contains("hunter2"));
        QVERIFY(QFile::remove(m_folder.filePath("m.pig")));
        VERIFY_CONTAINS(
            writePlanText(must(sharedInspection(real, given("secret=hunter2"))).traces.first().result()),
            "Load(ftp://u:****@h/in");
        SavedInspection saved =
            must(readTextFile(m_folder.filePath("a.pigscope")).and_then(readSavedInspection));
        saved.options.parameters["secret"] = "new";
        QCOMPARE(errorOf(inspect(saved.source, saved.options)), "");
    }

    void savedFileAsksAgain() {
        const SourceText script{
            "s.pig",
            "%default password 'test'\nSET a.secret '$key'; a = LOAD 'ftp://u:$password@h/f'; DUMP a;"};
        InspectOptions options = given("password=hunter2\nkey=hunter3");
        options.data.replacements = {{"ftp://u:hunter2@h/f", "/local"}};
        QVERIFY(!savedText(script, options).contains("hunter"));
        SavedInspection saved =
            must(readTextFile(m_folder.filePath("a.pigscope")).and_then(readSavedInspection));
        const Inspection opened = must(inspect(saved.source, saved.options));
        VERIFY_CONTAINS(opened.warnings.last().message, "$password holds a credential");
        VERIFY_CONTAINS(errorOf(checkCredentialsGiven(opened.traces.first().opened, saved.options)),
                        "-p password=VALUE");
        VERIFY_CONTAINS(savedText(saved.source, saved.options), "withheld");

        saved.options.parameters["password"] = "new";
        QCOMPARE(errorOf(checkCredentialsGiven(must(inspect(saved.source, saved.options)).traces.first().opened,
                                               saved.options)),
                 "");
        QCOMPARE(dataSourceOf(saved.source, saved.options).replacements.value("ftp://u:new@h/f"), "/local");
        VERIFY_CONTAINS(errorOf(checkCredentialsGiven(saved.options)), "$key");
    }
};

PIGSCOPE_TEST(SharingTest)

} // namespace pigscope::test

#include "sharing_test.moc"
