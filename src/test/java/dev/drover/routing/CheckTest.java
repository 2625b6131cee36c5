package dev.drover.routing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.app.settings.LoadedSettings;
import dev.drover.app.wiring.DroverRouteEnvironment;
import dev.drover.routing.check.VariableFlow;
import dev.drover.routing.dryrun.DryRunContext;
import dev.drover.routing.dryrun.RouteEnvironment;
import dev.drover.routing.source.RouteFolder;
import dev.drover.routing.source.SourceFile;
import dev.drover.routing.verify.CaseRunner;
import dev.drover.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests {@code drover check}. */
class CheckTest {
    private static final String HOOK = """
            - route:
                id: mine
                from:
                  uri: hook:before-addon-upgrade
                  steps:
                    - %s
            """;
    private static final String DIRECT = """
            - route:
                id: %1$s
                from:
                  uri: direct:%1$s
                  steps:
                    - %2$s
            """;
    private static final String ENTRY = """
            - route:
                id: widgets
                from:
                  uri: reconcile:widgets.example.com?finalizer=%s
                  steps:
                    - %s
            """;
    private static final String APPLY_CHILDREN =
            "to: kube:apply-children?objects=${body[spec][objects]}&types=configmaps&output=children";
    private static final String GOOD = HOOK.formatted("log: grüß ${variable.addon.name}");

    @TempDir
    Path folder;

    @Test
    void theBuiltInFilesPassWithNoWarning() {
        assertThat(Cli.run("check").assertSuccessAndGetOutput())
                .endsWith("built-in routes: 0 error(s), 0 warning(s).\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            setBdoy: {constant: a}                                   | Did you mean setBody?
            setBody: {constant: a, simpel: b}                        | Did you mean simple?
            log: a: b                                                | This is not YAML
            to: kueb:get?output=a                                    | Did you mean kube?
            to: webhook:send?letter=a                                | Use notify:send.
            to: webhook:status?output=a                              | Use notify:status.
            throwException: {exceptionType: IOException, message: a} | Write the name with its package
            throwException: {exceptionType: java.lang.String, message: a} | is not an exception
            to: kafka:topic                                          | org.apache.camel:camel-kafka. Add its jars to LOADER_PATH.
            to: reconcile:hodl?reason=A                              | Did you mean hold?
            to: reconcile:hold?reasn=A                               | Did you mean reason?
            to: reconcile:hold                                       | needs the option reason
            to: reconcile:hold?reason=A&retry=soon                   | Give it a duration
            to: reconcile:hold?reason=not a word                     | must be one CamelCase word
            to: {uri: "aws2-sns:topic", parameters: {subject: "a\\nb"}} | would join the lines
            to: aws2-sns:topic?subjct=a                              | Did you mean subject?
            to: timer:a                                              | cannot be used in "to"
            to: direct:release-decid                                 | Did you mean direct:release-decide?
            log: ${variable.addon.name                               | Simple cannot read this
            log: ${varible.addon}                                    | Simple cannot read this
            filter: {simple: "${body} = 1", steps: [stop: {}]}       | Simple cannot read this
            log: ${variable.adon.name}                               | Did you mean addon?
            log: ${variable.addon.nmae}                              | Did you mean name?
            filter: {simple: "${variable.state} == 'Outdatd'", steps: [stop: {}]}       | Did you mean Outdated?
            filter: {simple: "${variable.state} in 'Absent,Brokn'", steps: [stop: {}]}  | Did you mean Broken?
            setBody: {method: {ref: adons, method: "plan(${body})"}} | Did you mean addons?
            setBody: {method: {ref: webhooks, method: "enabld(${body})"}}                | Did you mean enabled?
            setBody: {method: {ref: webhooks, method: "enabled(${body}, 1)"}}           | takes 1 arguments, not 2
            log: "{{drover.resink}}"                                 | There is no setting drover.resink
            log: "{{secret:token}}"                                  | as {{secret:NAME/KEY}}
            """)
    void anErrorInAStepIsReportedWithItsLineAndAdvice(String step, String expectedText) throws IOException {
        write("a.camel.yaml", HOOK.formatted(step));

        assertThat(errors())
                .singleElement()
                .asString()
                .startsWith("a.camel.yaml:6: ")
                .contains(expectedText);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id: mine                   | id: my route               | 1 | This route needs an id
            before-addon-upgrade       | before-addon-upgarde       | 4 | Did you mean hook:before-addon-upgrade?
            hook:before-addon-upgrade  | direct:release-act         | 4 | To replace that route, take its id.
            - route:                   | - ruote:                   | 1 | Did you mean route?
            """)
    void anErrorInARouteIsReportedWithItsLineAndAdvice(String right, String wrong, int line, String expectedText)
            throws IOException {
        write("a.camel.yaml", GOOD.replace(right, wrong));

        assertThat(errors())
                .singleElement()
                .asString()
                .startsWith("a.camel.yaml:" + line + ": ")
                .contains(expectedText);
    }

    @Test
    void oneIdInTwoFilesIsRefused() throws IOException {
        write("a.camel.yaml", GOOD);
        write("b.camel.yaml", GOOD);

        assertThat(errors()).containsExactly("b.camel.yaml:1: Route mine is also at a.camel.yaml:1. Keep one.");
    }

    @Test
    void routesInAFileThatWouldNotBeLoadedAreRefused() throws IOException {
        write("approval.yaml", GOOD);

        assertThat(errors()).singleElement().asString().contains("must end in .camel.yaml");
    }

    @Test
    void aMisnamedRouteFileIsRefusedInEveryYamlStyle() throws IOException {
        for (String text :
                List.of("- {route: {id: a}}", "- \"route\": {id: a}", "-\n  route: {id: a}", "[{'route': {id: a}}]")) {
            write("approval.yaml", text);

            assertThat(errors()).as(text).singleElement().asString().contains("must end in .camel.yaml");
        }
    }

    @Test
    void aFileSavedOnWindowsIsTheSameFile() throws IOException {
        write("a.camel.yml", "\uFEFF" + GOOD.replace("\n", "\r\n"));

        assertThat(Cli.run("check", folder).assertSuccessAndGetOutput())
                .startsWith("1 file(s): 0 error(s), 0 warning(s)");
        assertThat(RouteFolder.read(folder)).extracting(SourceFile::text).containsExactly(GOOD);
    }

    @Test
    void templatesAndKindsAreCheckedToo() throws IOException {
        write("sqsqueue.kind.yaml", "kind: SQSQueue\nparameters:\n  - {name: DelaySeconds, form: spec.delay}\n");
        write("clusters-job.template.yaml", "kind: Job\n");

        assertThat(errors())
                .satisfiesExactly(
                        template -> assertThat(template)
                                .startsWith("clusters-job.template.yaml:1: Nothing uses a template"),
                        kind -> assertThat(kind)
                                .startsWith("sqsqueue.kind.yaml:3: ")
                                .contains("Did you mean from?"));
    }

    @Test
    void anExportPassesIsListedAndGetsAWarningOnceTheBuiltInRouteChanges() throws IOException {
        String copy = Cli.run("routes", "export", "release-act").assertSuccessAndGetOutput();
        write("a.camel.yaml", copy + GOOD);

        assertThat(Cli.run("check", folder).assertSuccessAndGetOutput()).contains("0 warning(s)");
        assertThat(Cli.run("routes", "--routes", folder).assertSuccessAndGetOutput())
                .containsPattern("release-act +replaced +\\S+a.camel.yaml:2\n")
                .containsPattern("mine +added")
                .containsPattern("hook:before-addon-upgrade +mine\n");

        write("a.camel.yaml", copy.replaceFirst("\n", "0\n"));
        assertThat(Cli.run("check", folder).assertSuccessAndGetOutput())
                .contains("a.camel.yaml:1: warning: The built-in release-act has changed");
    }

    @Test
    void theRouteThatAfterRunNamesMustExist() throws IOException {
        write("a.camel.yaml", """
                - route:
                    id: widgets
                    from:
                      uri: reconcile:widgets.example.com?afterRun=direct:sds-webhook-wrd
                      steps: [log: a]
                """);

        assertThat(errors()).singleElement().asString().contains("Did you mean direct:sds-webhook-payload?");
    }

    @Test
    void aRouteThatReplacesOneThatIsNoLongerBuiltInIsRefused() throws IOException {
        write("a.camel.yaml", DIRECT.formatted("retired-policy", "to: direct:retired-policy"));
        // The route is not made reachable by a dynamic call with another prefix, or by the mention of a longer name.
        write("b.camel.yaml", HOOK.formatted("toD: direct:mine-${body[kind]}"));
        write("c.camel.yaml", DIRECT.formatted("mine-a", "log: direct:retired-policy-2"));

        assertThat(errors())
                .filteredOn(error -> !error.contains("warning"))
                .singleElement()
                .asString()
                .startsWith("a.camel.yaml:1: Route retired-policy replaces no built-in route, and no route calls it.")
                .contains("CHANGELOG.md");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "toD: direct:approve-${body[kind]}",
                "toD: ${body[metadata][annotations][next]}",
                "recipientList: {simple: '${body[metadata][annotations][next]}'}",
                "enrich: {constant: 'direct:approve-widget'}"
            })
    void aRouteThatAComputedEndpointMayReachPasses(String call) throws IOException {
        write("a.camel.yaml", DIRECT.formatted("approve-widget", "log: a") + HOOK.formatted(call));

        assertThat(Cli.run("check", folder).assertSuccessAndGetOutput()).contains("0 error(s)");
    }

    @Test
    void aRouteThatReplacesOneOfACapabilityThatIsOffPasses() throws IOException {
        write("a.camel.yaml", DIRECT.formatted("bundle-converge", "log: a"));

        assertThat(Cli.run("check", folder, "--drover.capabilities=addons").assertSuccessAndGetOutput())
                .contains("warning: Route bundle-converge replaces a route of a capability that is off.");
    }

    @Test
    void aStateThatNoLongerExistsIsRefusedHoweverItIsCompared() throws IOException {
        List<String> comparisons = List.of(
                "${variable.state} == 'Retired'",
                "${variable.state} != 'Retired'",
                "${variable.state} in 'Unapplied,Retired'",
                "${variable.state} !in 'Retired,Unapplied'",
                "${variable[state]} == 'Retired'",
                "${variable.observed.state} == 'Retired'",
                "${variable.observed?.state} != 'Retired'",
                "${variable.observed[state]} == 'Retired'",
                "${variable.plan.state} == 'Retired'",
                "${variable.connection[state]} == 'Retired'");
        String steps = comparisons.stream()
                .map("filter: {simple: \"%s\", steps: [stop: {}]}"::formatted)
                .collect(joining("\n        - "));
        write("hook.camel.yaml", HOOK.formatted(steps).replace("addon-upgrade", "package-manager-apply"));
        write(
                "replaced.camel.yaml",
                DIRECT.formatted(
                        "package-manager-apply",
                        "to: direct:package-manager-observe\n        - to: hook:before-package-manager-apply\n        - "
                                + steps));

        assertThat(errors()).hasSize(2 * comparisons.size()).allMatch(error -> error.contains("is never 'Retired'"));
    }

    @ParameterizedTest
    @CsvSource({"bundle-entry, afterRun=direct:sds-webhook-payload", "s3bucket-entry, deletionPolicy=retain"})
    void aReplacedEntryRouteMustRepeatTheOptionsThatWouldSilentlyChange(String id, String option) throws IOException {
        write(
                "a.camel.yaml",
                Cli.run("routes", "export", id).assertSuccessAndGetOutput().replace("?" + option, ""));

        assertThat(errors()).singleElement().asString().contains("has the option " + option);
    }

    @Test
    void anErrorThatAReplacementCausesInABuiltInRouteNamesTheReplacement() throws IOException {
        write("a.camel.yaml", DIRECT.formatted("target-observe", "log: a"));

        assertThat(errors())
                .isNotEmpty()
                .allMatch(error -> error.contains("relies on one that you replace (target-observe)"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"false", "FALSE", "{{widgets.finalizer:false}}"})
    void childrenOfAKindWithoutAFinalizerAreRefusedAtTheStep(String finalizer) throws IOException {
        write("a.camel.yaml", ENTRY.formatted(finalizer, APPLY_CHILDREN));

        assertThat(errors())
                .singleElement()
                .asString()
                .startsWith("a.camel.yaml:6: kube:apply-children needs the finalizer")
                .contains("route widgets has finalizer=false (a.camel.yaml:4)");
    }

    @Test
    void childrenOfAKindWithoutAFinalizerAreRefusedBehindDirectRoutes() throws IOException {
        write("a.camel.yaml", ENTRY.formatted(false, "to: direct:first"));
        write("b.camel.yaml", DIRECT.formatted("first", "to: direct:second"));
        write("c.camel.yaml", DIRECT.formatted("second", APPLY_CHILDREN + "\n        - to: direct:first"));

        assertThat(errors()).singleElement().asString().startsWith("c.camel.yaml:6: kube:apply-children needs");
    }

    @Test
    void childrenOfAnotherKindThatHasAFinalizerPass() throws IOException {
        write("a.camel.yaml", ENTRY.formatted(false, "toD: direct:${body[spec][next]}"));
        write("b.camel.yaml", ENTRY.formatted(true, APPLY_CHILDREN).replace("widgets", "gadgets"));

        assertThat(Cli.run("check", folder).assertSuccessAndGetOutput()).contains("0 error(s)");
    }

    @Test
    void anExceptionClassThatDoesNotExistIsRefusedWhereverItIsNamed() throws IOException {
        String missing = "dev.drover.component.model.Problem";
        write("catch.camel.yaml", """
                - route:
                    id: catch
                    from:
                      uri: hook:before-addon-upgrade
                      steps:
                        - doTry:
                            steps: [log: a]
                            doCatch:
                              - exception:
                                  - java.io.IOException
                                  - %s
                                steps: [log: b]
                """.formatted(missing));
        write("handler.camel.yaml", """
                - routeConfiguration:
                    id: handler
                    onException:
                      - onException:
                          exception: [%s]
                          steps: [log: b]
                """.formatted(missing));
        write("throw.camel.yaml", HOOK.formatted("throwException: {exceptionType: " + missing + ", message: a}"));

        assertThat(errors())
                .allSatisfy(error ->
                        assertThat(error).contains("There is no exception class " + missing, "model.DroverException"))
                .extracting(error -> error.replaceFirst(": .*", ""))
                .containsExactly("catch.camel.yaml:11", "handler.camel.yaml:5", "throw.camel.yaml:6");
    }

    @Test
    void theStateNamesAreKnownInEveryHookThatHasAState() {
        RouteEnvironment environment =
                new DroverRouteEnvironment(LoadedSettings.offline(List.of(CaseRunner.DEFAULT_SETTINGS)));
        try (DryRunContext dryRun = DryRunContext.empty(environment)) {
            assertThat(new VariableFlow(environment.builtIn(), environment.beans(dryRun.templates())).hookVariables())
                    .allSatisfy((hook, variables) -> assertThat(Stream.ofNullable(variables.get("state")))
                            .as(hook)
                            .noneMatch(state -> state.stateNames().isEmpty()));
        }
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    private List<String> errors() {
        return Cli.run("check", folder)
                .assertFailureAndGetOutput()
                .replace(folder + "/", "")
                .lines()
                .filter(line -> !line.contains("file(s): "))
                .toList();
    }
}
